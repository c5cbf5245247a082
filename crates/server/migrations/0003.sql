-- The cartridges and levels that members have published.
CREATE TABLE shelf_items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    author INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    title TEXT NOT NULL COLLATE NOCASE,
    UNIQUE (author, game, title)
) STRICT;

-- An item has at most one approved version, and at most one newer one that is waiting or declined.
CREATE TABLE shelf_versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item INTEGER NOT NULL REFERENCES shelf_items ON DELETE CASCADE,
    -- waiting, approved or declined.
    review TEXT NOT NULL,
    about TEXT NOT NULL,
    players INTEGER NOT NULL,
    -- Of a level that can be raced: what its times can be compared by.
    course TEXT,
    -- The SHA-256 of the work's text.
    fingerprint BLOB NOT NULL,
    sent_at INTEGER NOT NULL,
    -- The work's text, deflated, in Base64. It is last, so that reading the rest skips it.
    work TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX shelf_versions_by_item ON shelf_versions (item, review = 'approved');
CREATE INDEX shelf_versions_by_fingerprint ON shelf_versions (fingerprint) WHERE review = 'approved';

CREATE TABLE score_tables (
    key TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    title TEXT NOT NULL,
    -- Of a table of times; NULL for one of points.
    course TEXT,
    -- NULL for what comes with the arcade.
    item INTEGER REFERENCES shelf_items ON DELETE CASCADE
) STRICT;
CREATE INDEX score_tables_by_item ON score_tables (item);

-- Each member's best in each table.
CREATE TABLE scores (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    score_table TEXT NOT NULL REFERENCES score_tables ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    score INTEGER NOT NULL,
    -- The best score has the lowest.
    sort_order INTEGER NOT NULL,
    from_tick INTEGER NOT NULL,
    set_at INTEGER NOT NULL,
    -- The replay's file, deflated, in Base64.
    replay TEXT NOT NULL,
    UNIQUE (player, score_table)
) STRICT;
CREATE INDEX scores_in_order ON scores (score_table, sort_order, id);
