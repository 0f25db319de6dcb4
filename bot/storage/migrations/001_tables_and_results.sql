-- Times are seconds since 1970. Ids are Discord's; a table's is that of the tap that opened it.

CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    live INTEGER NOT NULL,
    -- Cleared once the message of a closed table shows how it ended.
    to_draw INTEGER NOT NULL DEFAULT 1,
    due REAL NOT NULL,
    saved_at REAL NOT NULL,
    seating TEXT NOT NULL,
    state TEXT
);
CREATE UNIQUE INDEX one_live_table_a_channel ON tables (channel_id) WHERE live;
CREATE INDEX tables_of_a_channel ON tables (channel_id);
CREATE INDEX tables_to_draw ON tables (id) WHERE to_draw;

CREATE TABLE steps (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat INTEGER,
    cause TEXT NOT NULL,
    -- One a line: the moves as a game record spells them, and the events that they caused.
    moves TEXT NOT NULL,
    events TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

-- The bot's current message of each kind. `shows` is the hand or the turn that it is for.
CREATE TABLE posts (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    kind TEXT NOT NULL,
    message_id INTEGER,
    shows INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    PRIMARY KEY (table_id, kind)
) WITHOUT ROWID;

-- One row: the last moment at which the bot is known to have been running.
CREATE TABLE uptime (alive_at REAL NOT NULL);
INSERT INTO uptime VALUES (0);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    ending TEXT NOT NULL,
    rated INTEGER NOT NULL,
    computers INTEGER NOT NULL,
    usual_scoring INTEGER NOT NULL,
    finished_at REAL NOT NULL
);
CREATE INDEX matches_of_a_server ON matches (guild_id, finished_at);

CREATE TABLE results (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    place INTEGER NOT NULL,
    won INTEGER NOT NULL,
    points INTEGER NOT NULL,
    rummies INTEGER NOT NULL,
    best_hand INTEGER NOT NULL,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;

CREATE TABLE members (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

CREATE TABLE preferences (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    sort TEXT NOT NULL,
    pings TEXT NOT NULL,
    text_only INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
