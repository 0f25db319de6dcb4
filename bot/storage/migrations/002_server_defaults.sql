-- What a server's moderators chose. A server without a row has the bot's own defaults.

CREATE TABLE server_defaults (
    guild_id INTEGER PRIMARY KEY,
    game TEXT,
    -- A JSON object of the options that differ from the game's own.
    house_rules TEXT NOT NULL DEFAULT '{}',
    pace TEXT
);

-- Where tables may open. A server with no rows allows them anywhere.
CREATE TABLE server_channels (
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, channel_id)
) WITHOUT ROWID;
