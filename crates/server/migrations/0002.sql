-- A player's request must cost the same however long the club's history is.

-- Each player's best ranked attempt. The triggers below keep it up to date.
CREATE TABLE simon_bests (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    attempt INTEGER NOT NULL,
    level INTEGER NOT NULL,
    ticks INTEGER NOT NULL
) STRICT;
CREATE INDEX simon_bests_in_order ON simon_bests (level DESC, ticks, attempt);

DROP INDEX simon_ranking;
CREATE INDEX simon_ranked_by_player ON simon_attempts (player, level DESC, ticks, id)
    WHERE finished_at IS NOT NULL AND unranked IS NULL;

CREATE VIEW simon_bests_from_attempts AS
SELECT players.id AS player, best.id AS attempt, level, ticks
FROM players JOIN simon_attempts best ON best.id = (
    SELECT id FROM simon_attempts
    WHERE player = players.id AND finished_at IS NOT NULL AND unranked IS NULL
    ORDER BY level DESC, ticks, id LIMIT 1
);
INSERT INTO simon_bests SELECT * FROM simon_bests_from_attempts;

CREATE TRIGGER simon_best_after_finish AFTER UPDATE OF finished_at ON simon_attempts BEGIN
    INSERT OR REPLACE INTO simon_bests SELECT * FROM simon_bests_from_attempts WHERE player = NEW.player;
END;
CREATE TRIGGER simon_best_after_insert AFTER INSERT ON simon_attempts WHEN NEW.finished_at IS NOT NULL BEGIN
    INSERT OR REPLACE INTO simon_bests SELECT * FROM simon_bests_from_attempts WHERE player = NEW.player;
END;

CREATE INDEX simon_ranked_in_order ON simon_attempts (id) WHERE finished_at IS NOT NULL AND unranked IS NULL;
CREATE INDEX simon_results_in_order ON simon_attempts (finished_at) WHERE finished_at IS NOT NULL;
CREATE INDEX simon_open_attempts ON simon_attempts (started_at) WHERE finished_at IS NULL;
CREATE INDEX simon_duels_by_player ON simon_attempts (player) WHERE challenge IS NOT NULL;

-- Set while a challenger has yet to begin their own side of the duel.
ALTER TABLE simon_challenges ADD COLUMN awaits_challenger INTEGER NOT NULL DEFAULT 0;
UPDATE simon_challenges SET awaits_challenger = 1
WHERE answer IS NOT 'declined' AND NOT EXISTS (
    SELECT 1 FROM simon_attempts WHERE challenge = simon_challenges.id AND player = challenger
);
CREATE INDEX simon_challenges_to_begin ON simon_challenges (challenger) WHERE awaits_challenger;

CREATE INDEX battles_open_by_player0 ON battles (player0) WHERE ended_at IS NULL;
CREATE INDEX battles_open_by_player1 ON battles (player1) WHERE ended_at IS NULL;
CREATE INDEX battles_open_in_order ON battles (id) WHERE ended_at IS NULL;
CREATE INDEX battles_won_by_rung ON battles (player0, rung) WHERE winner = 0;

-- Time in which the club could not hear a player does not count against their attempt.

-- The milliseconds that are not counted so far.
ALTER TABLE simon_attempts ADD COLUMN excused INTEGER NOT NULL DEFAULT 0;
-- Set while the player has no connection.
ALTER TABLE simon_attempts ADD COLUMN unheard_since INTEGER;

-- Its one row is the last time at which the club is known to have been running.
CREATE TABLE heartbeat (at INTEGER NOT NULL) STRICT;
INSERT INTO heartbeat VALUES (0);
