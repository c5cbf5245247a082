-- Times are milliseconds since 1970, UTC. Seeds are under 2^53.

CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    -- So that no two names differ only in letter case.
    folded_name TEXT NOT NULL UNIQUE,
    token_hash BLOB NOT NULL UNIQUE,
    joined_at INTEGER NOT NULL
) STRICT;

CREATE TABLE simon_days (day TEXT PRIMARY KEY, seed INTEGER NOT NULL) STRICT;

CREATE TABLE simon_challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    challenger INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    friend INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    seed INTEGER NOT NULL,
    made_at INTEGER NOT NULL,
    -- accepted or declined; NULL while it waits.
    answer TEXT
) STRICT;
CREATE INDEX simon_challenges_by_challenger ON simon_challenges (challenger);
CREATE INDEX simon_challenges_by_friend ON simon_challenges (friend, answer);

CREATE TABLE simon_attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- solo, duel, daily or practice.
    kind TEXT NOT NULL,
    challenge INTEGER REFERENCES simon_challenges ON DELETE SET NULL,
    -- Of a daily or practice attempt, in the club's time zone.
    day TEXT,
    rules INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    -- The replay so far, in JSON, and the last round that it passes.
    keys TEXT NOT NULL DEFAULT '[]',
    level INTEGER NOT NULL DEFAULT 0,
    -- Why it does not count; NULL if it does.
    unranked TEXT,
    finished_at INTEGER,
    -- Sixtieths of a second.
    ticks INTEGER,
    is_record INTEGER NOT NULL DEFAULT 0,
    -- The peak, to 65,535; microphone or buttons.
    scream INTEGER,
    voice TEXT
) STRICT;
CREATE INDEX simon_attempts_by_player ON simon_attempts (player);
CREATE UNIQUE INDEX simon_one_open_attempt ON simon_attempts (player) WHERE finished_at IS NULL;
CREATE UNIQUE INDEX simon_one_daily_attempt ON simon_attempts (day, player) WHERE kind = 'daily';
CREATE UNIQUE INDEX simon_one_attempt_a_duel ON simon_attempts (challenge, player);
CREATE INDEX simon_ranking ON simon_attempts (level DESC, ticks, id)
    WHERE finished_at IS NOT NULL AND unranked IS NULL;

-- By card, so that they outlast a change of roster.
CREATE TABLE captures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    card TEXT NOT NULL,
    professor_name TEXT NOT NULL,
    -- reader, code or walk.
    source TEXT NOT NULL,
    place TEXT NOT NULL,
    latitude REAL,
    longitude REAL,
    captured_at INTEGER NOT NULL
) STRICT;
-- A walk's capture stands beside a real one, since the owner may stop counting walks.
CREATE UNIQUE INDEX captures_once ON captures (player, card, source = 'walk');

-- What the printed QR codes hold in place of the UIDs.
CREATE TABLE card_codes (card TEXT PRIMARY KEY, code TEXT NOT NULL UNIQUE) STRICT;

CREATE TABLE battles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    rules INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    -- NULL for a player who was removed, and in player1 for the computer, whose rung is set.
    player0 INTEGER REFERENCES players ON DELETE SET NULL,
    player1 INTEGER REFERENCES players ON DELETE SET NULL,
    rung INTEGER,
    -- Numbers in the roster of the time, with names to outlast it.
    professor0 INTEGER,
    professor1 INTEGER,
    professor_name0 TEXT,
    professor_name1 TEXT,
    started_at INTEGER NOT NULL,
    deadline INTEGER,
    ended_at INTEGER,
    -- fainted, forfeit, timeout or cancelled.
    ending TEXT,
    -- The side: 0 or 1.
    winner INTEGER
) STRICT;
CREATE INDEX battles_by_player0 ON battles (player0);
CREATE INDEX battles_by_player1 ON battles (player1);
CREATE INDEX battles_open ON battles (deadline) WHERE ended_at IS NULL;

CREATE TABLE battle_moves (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    side INTEGER NOT NULL,
    slot INTEGER NOT NULL,
    -- Drawn by lot when the timer ran out.
    is_late INTEGER NOT NULL,
    PRIMARY KEY (battle, turn, side)
) STRICT, WITHOUT ROWID;

-- Chat messages that have yet to be delivered.
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- telegram or webhook.
    channel TEXT NOT NULL,
    -- In JSON.
    event TEXT NOT NULL,
    queued_at INTEGER NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Messages go in order, so it is the channel that waits, and it goes on waiting after a restart.
CREATE TABLE message_channels (
    channel TEXT PRIMARY KEY,
    due_at INTEGER NOT NULL DEFAULT 0,
    delivered_at INTEGER,
    error TEXT,
    failed_at INTEGER
) STRICT;
INSERT INTO message_channels (channel) VALUES ('telegram'), ('webhook');
