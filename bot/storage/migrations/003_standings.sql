-- Ratings, leaderboards, seasons and privacy. An erased member's id becomes a negative number.

-- A server's matches are numbered from 1 as they finish, which is the order they are rated in.
ALTER TABLE matches ADD COLUMN number INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
ALTER TABLE matches ADD COLUMN voided INTEGER NOT NULL DEFAULT 0;

CREATE TEMP TABLE numbered (id INTEGER PRIMARY KEY, number INTEGER);
INSERT INTO numbered
SELECT id, row_number() OVER (PARTITION BY guild_id ORDER BY finished_at, id) FROM matches;
UPDATE matches SET number = (SELECT number FROM numbered WHERE numbered.id = matches.id);
DROP TABLE numbered;

CREATE UNIQUE INDEX matches_by_number ON matches (guild_id, number);
CREATE INDEX matches_of_a_game ON matches (guild_id, game, number);

-- The server and the number are repeated, so that one index holds a member's whole career.
ALTER TABLE results ADD COLUMN guild_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN number INTEGER NOT NULL DEFAULT 0;
-- Not in a void match, nor for whoever stayed in one that ended in the first round of turns.
ALTER TABLE results ADD COLUMN counted INTEGER NOT NULL DEFAULT 1;
UPDATE results SET (guild_id, number) = (SELECT guild_id, number FROM matches WHERE id = match_id);
CREATE INDEX results_of_a_member ON results (guild_id, user_id, number, counted, won, place);

ALTER TABLE members ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;

-- A server's first season has no row.
CREATE TABLE seasons (
    guild_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    started_at REAL NOT NULL,
    PRIMARY KEY (guild_id, number)
) WITHOUT ROWID;

-- All that is worked out from one game's results on one server. A rebuild fills a 'wanted'
-- edition while the 'shown' one stays in use, and a 'spent' one is cleared away bit by bit.
CREATE TABLE editions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    stage TEXT NOT NULL
);
CREATE INDEX editions_of_a_server ON editions (guild_id, stage, game);
INSERT INTO editions (guild_id, game, stage) SELECT DISTINCT guild_id, game, 'wanted' FROM matches;

-- A member's row on a board. `period` is 0 for all time, a season's number, or minus a week's.
CREATE TABLE totals (
    edition INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    period INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    computer_wins INTEGER NOT NULL,
    points INTEGER NOT NULL,
    rummies INTEGER NOT NULL,
    best_hand INTEGER NOT NULL,
    -- For a week, what the all-time rating gained in it.
    rating INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    hidden INTEGER NOT NULL,
    PRIMARY KEY (edition, rated, period, user_id)
) WITHOUT ROWID;
CREATE INDEX totals_by_rating ON totals (edition, rated, period, hidden, rating DESC, user_id);
CREATE INDEX totals_by_wins ON totals (edition, rated, period, hidden, wins DESC, user_id);
CREATE INDEX totals_by_points ON totals (edition, rated, period, hidden, points DESC, user_id);
CREATE INDEX totals_of_a_member ON totals (user_id, edition);

-- A member's all-time rating after match `number`, which was their `nth` rated one.
CREATE TABLE ratings (
    edition INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    nth INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    change INTEGER NOT NULL,
    PRIMARY KEY (edition, user_id, number)
) WITHOUT ROWID;

-- Servers that the bot is no longer in, and when it learned so.
CREATE TABLE removals (guild_id INTEGER PRIMARY KEY, removed_at REAL NOT NULL);

CREATE INDEX tables_of_a_server ON tables (guild_id);
