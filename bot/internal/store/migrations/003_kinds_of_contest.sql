-- store.Contest, store.Terms and store.Puzzle explain these columns. From here
-- on, the ids of contests and of queue entries are random: see store.newID.
ALTER TABLE contests ADD kind       TEXT NOT NULL DEFAULT 'race';
ALTER TABLE contests ADD has_thread INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contests ADD thread     TEXT NOT NULL DEFAULT '';
ALTER TABLE contests ADD targets    TEXT NOT NULL DEFAULT '';
ALTER TABLE contests ADD note       TEXT NOT NULL DEFAULT '';
ALTER TABLE contests ADD picture    TEXT NOT NULL DEFAULT '';
ALTER TABLE contests ADD opened     INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contests ADD results    TEXT NOT NULL DEFAULT '';
ALTER TABLE contests ADD held_back  INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contests ADD cut_short  INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contests ADD home       TEXT AS (iif(forum != '', forum, channel));
ALTER TABLE contests DROP finishers;

-- Only the order of openings matters, and the old ids have it.
UPDATE contests SET opened = id;

DROP INDEX contests_by_deadline;
CREATE INDEX contests_by_home ON contests (guild, home, number);
CREATE INDEX contests_by_opening ON contests (opened) WHERE stage IN ('announcing', 'live');
CREATE INDEX contests_held_back ON contests (id) WHERE held_back;

ALTER TABLE schedules ADD kind       TEXT NOT NULL DEFAULT 'race';
ALTER TABLE schedules ADD has_thread INTEGER NOT NULL DEFAULT 0;

-- aliases lists, between spaces, those of a forgotten author or moderator.
ALTER TABLE queue ADD targets TEXT NOT NULL DEFAULT '';
ALTER TABLE queue ADD note    TEXT NOT NULL DEFAULT '';
ALTER TABLE queue ADD picture TEXT NOT NULL DEFAULT '';
ALTER TABLE queue ADD aliases TEXT NOT NULL DEFAULT '';

ALTER TABLE puzzles ADD note    TEXT NOT NULL DEFAULT '';
ALTER TABLE puzzles ADD picture TEXT NOT NULL DEFAULT '';

-- A place is no longer stored: it follows from elapsed, and then from finish.
-- elapsed is the milliseconds from started to the correct answer, or else 0.
ALTER TABLE entrants ADD started       INTEGER;
ALTER TABLE entrants ADD elapsed       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD awaits_thread INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants DROP place;

DROP INDEX entrants_by_finish;
CREATE INDEX entrants_ranked ON entrants (contest, elapsed, finish)
    WHERE finish > 0 AND NOT unranked AND NOT disqualified AND NOT forgotten;
CREATE INDEX entrants_awaiting_thread ON entrants (contest) WHERE awaits_thread;

-- store.Answer explains these columns. Earlier answers have no alias.
ALTER TABLE answers DROP tries;
ALTER TABLE answers DROP place;
ALTER TABLE answers ADD alias    TEXT NOT NULL DEFAULT '';
ALTER TABLE answers ADD digest   TEXT NOT NULL DEFAULT '';
ALTER TABLE answers ADD at       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE answers ADD position INTEGER NOT NULL DEFAULT 0;
CREATE INDEX answers_by_alias ON answers (contest, alias, position);

-- The totals are now kept for each channel, and a forgotten member leaves no gap in the places.
DROP TABLE standings;
CREATE TABLE standings (
    guild   TEXT NOT NULL REFERENCES servers ON DELETE CASCADE,
    season  INTEGER NOT NULL,
    channel TEXT NOT NULL,
    member  TEXT NOT NULL,
    solved  INTEGER NOT NULL,
    wins    INTEGER NOT NULL,
    places  INTEGER NOT NULL,
    PRIMARY KEY (guild, season, channel, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_by_member ON standings (member);

INSERT INTO standings
SELECT guild, season, home, member, count(*), sum(place = 1), sum(place) FROM (
    SELECT guild, season, home, member, row_number() OVER (PARTITION BY id ORDER BY finish) AS place
    FROM contests JOIN entrants ON contest = id
    WHERE stage NOT IN ('announcing', 'live') AND NOT cancelled AND finish > 0 AND NOT unranked AND NOT disqualified AND NOT forgotten
) GROUP BY guild, season, home, member;

-- key is a hash of data. The row with the lowest rowid is the oldest.
CREATE TABLE pictures (
    guild TEXT NOT NULL REFERENCES servers ON DELETE CASCADE,
    key   TEXT NOT NULL,
    data  BLOB NOT NULL,
    UNIQUE (guild, key)
) STRICT;
CREATE INDEX contests_by_picture ON contests (guild, picture) WHERE picture != '';
CREATE INDEX queue_by_picture ON queue (guild, picture) WHERE picture != '';
CREATE INDEX puzzles_by_picture ON puzzles (guild, picture) WHERE picture != '';

-- A checked puzzle that waits for its member to press a button.
CREATE TABLE submissions (
    member TEXT NOT NULL,
    key    TEXT NOT NULL,
    at     INTEGER NOT NULL,
    puzzle TEXT NOT NULL,
    UNIQUE (member, key)
) STRICT;

CREATE TABLE declines (
    guild  TEXT NOT NULL REFERENCES servers ON DELETE CASCADE,
    author TEXT NOT NULL,
    title  TEXT NOT NULL,
    reason TEXT NOT NULL,
    at     INTEGER NOT NULL
) STRICT;
CREATE INDEX declines_by_author ON declines (author);

-- A digest used to end in a space and its run.
ALTER TABLE replies ADD run TEXT NOT NULL DEFAULT '';
UPDATE replies SET digest = substr(digest, 1, instr(digest, ' ') - 1) WHERE instr(digest, ' ');
