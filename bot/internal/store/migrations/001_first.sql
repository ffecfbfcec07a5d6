-- Discord's ids are text, and '' means none. Times are Unix milliseconds.
-- Everything that a server owns cascades from its row here.
CREATE TABLE servers (
    guild       TEXT PRIMARY KEY,
    log_channel TEXT NOT NULL DEFAULT '',
    last_number INTEGER NOT NULL DEFAULT 0,
    left_at     INTEGER
) STRICT, WITHOUT ROWID;

CREATE TABLE channels (
    guild   TEXT NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel TEXT NOT NULL,
    mode    TEXT NOT NULL,
    PRIMARY KEY (guild, channel)
) STRICT, WITHOUT ROWID;

CREATE TABLE puzzles (
    guild        TEXT NOT NULL REFERENCES servers ON DELETE CASCADE,
    number       INTEGER NOT NULL,
    submission   TEXT NOT NULL,
    request      TEXT NOT NULL,
    board        TEXT NOT NULL,
    form         TEXT NOT NULL,
    form_version INTEGER NOT NULL,
    author       TEXT NOT NULL,
    channel      TEXT NOT NULL,
    message      TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (guild, number),
    UNIQUE (guild, submission)
) STRICT;
CREATE INDEX puzzles_by_form ON puzzles (form_version, guild, form, number);
CREATE INDEX puzzles_by_author ON puzzles (author);
CREATE INDEX puzzles_pending ON puzzles (guild) WHERE message = '';

-- AUTOINCREMENT, so that an old Answer button never finds a new contest.
CREATE TABLE contests (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    guild        TEXT NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel      TEXT NOT NULL,
    request      TEXT NOT NULL,
    title        TEXT NOT NULL,
    board        TEXT NOT NULL,
    solution     TEXT NOT NULL,
    form         TEXT NOT NULL,
    form_version INTEGER NOT NULL,
    tries        INTEGER NOT NULL,
    guard        TEXT NOT NULL,
    deadline     INTEGER NOT NULL,
    stage        TEXT NOT NULL CHECK (stage IN ('announcing', 'live', 'closed', 'posting', 'done')),
    message      TEXT NOT NULL DEFAULT '',
    finishers    INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX contests_one_per_channel ON contests (guild, channel) WHERE stage IN ('announcing', 'live');
CREATE INDEX contests_by_guild ON contests (guild);
CREATE INDEX contests_by_form ON contests (form_version, guild, form);
CREATE INDEX contests_unfinished ON contests (guild) WHERE stage != 'done';

-- While forgotten is set, member holds a hash in place of the member's id.
CREATE TABLE entrants (
    contest   INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    member    TEXT NOT NULL,
    forgotten INTEGER NOT NULL DEFAULT 0,
    tries     INTEGER NOT NULL,
    place     INTEGER NOT NULL,
    last_try  INTEGER NOT NULL,
    PRIMARY KEY (contest, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_member ON entrants (member);

-- What each answer was told, so that one delivered twice counts once. These
-- rows name no member, and go when their contest closes.
CREATE TABLE answers (
    contest INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    request TEXT NOT NULL,
    tries   INTEGER NOT NULL,
    place   INTEGER NOT NULL,
    PRIMARY KEY (contest, request)
) STRICT, WITHOUT ROWID;

CREATE TABLE replies (
    message TEXT PRIMARY KEY,
    channel TEXT NOT NULL,
    guild   TEXT NOT NULL,
    author  TEXT NOT NULL,
    reply   TEXT NOT NULL,
    digest  TEXT NOT NULL,
    at      INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX replies_by_author ON replies (author);
CREATE INDEX replies_by_age ON replies (at);

CREATE TABLE boards (
    key    TEXT PRIMARY KEY,
    packed BLOB NOT NULL
) STRICT, WITHOUT ROWID;
