-- Times are milliseconds since 1970, UTC. Ids are the 16 bytes of a UUID.

-- One row about the database itself.
CREATE TABLE onceform_installation (
    -- The oldest format version whose onceform can still use this database.
    oldest_format INTEGER NOT NULL,
    -- Signs captcha challenges, so that any node can check another's.
    secret        BLOB    NOT NULL,
    -- Written by /readyz to learn whether commits succeed.
    probes        INTEGER NOT NULL
) STRICT;
INSERT INTO onceform_installation VALUES (1, randomblob(32), 0);

-- What was accepted. Only erasure changes a row, and none is ever deleted.
CREATE TABLE onceform_submissions (
    receipt_id  BLOB    NOT NULL PRIMARY KEY,
    received_at INTEGER NOT NULL,
    key         TEXT,
    -- The scope. Its parts are empty rather than NULL, because NULLs never conflict.
    form        TEXT    NOT NULL,
    user_id     TEXT    NOT NULL,
    key_field   TEXT    NOT NULL,
    digest      BLOB    NOT NULL,
    -- JSON.
    fields      TEXT    NOT NULL,
    attachments TEXT    NOT NULL,
    context     TEXT    NOT NULL,
    language    TEXT    NOT NULL,
    erased_at   INTEGER,
    -- The promise.
    UNIQUE (key, form, user_id, key_field)
) STRICT;
CREATE INDEX onceform_submissions_of_user ON onceform_submissions (user_id, form, receipt_id) WHERE user_id <> '';
CREATE INDEX onceform_submissions_of_form ON onceform_submissions (form, receipt_id) WHERE erased_at IS NULL;

-- The bytes of each entry in a submission's `attachments`, counted from 0.
CREATE TABLE onceform_attachments (
    receipt_id BLOB    NOT NULL,
    position   INTEGER NOT NULL,
    bytes      BLOB    NOT NULL,
    PRIMARY KEY (receipt_id, position)
) STRICT;

-- How staff are handling a submission. One without a row here is new.
CREATE TABLE onceform_statuses (
    receipt_id BLOB NOT NULL PRIMARY KEY,
    status     TEXT NOT NULL,
    -- The honeypot that marked it as spam, if one did.
    honeypot   TEXT
) STRICT, WITHOUT ROWID;
CREATE INDEX onceform_statuses_by_status ON onceform_statuses (status, receipt_id);

CREATE TABLE onceform_spent_challenges (
    nonce      TEXT    NOT NULL PRIMARY KEY,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX onceform_spent_challenges_by_expiry ON onceform_spent_challenges (expires_at);

-- The outbox: one follow-up of one submission.
CREATE TABLE onceform_deliveries (
    receipt_id    BLOB    NOT NULL,
    follow_up     TEXT    NOT NULL,
    form          TEXT    NOT NULL,
    state         TEXT    NOT NULL,
    waiting_since INTEGER NOT NULL,
    -- When a worker may claim it; during an attempt, the end of the lease.
    due_at        INTEGER NOT NULL,
    -- How many workers have held the open attempt: 0 if there is none, above 1 if one died.
    leases        INTEGER NOT NULL DEFAULT 0,
    attempts      INTEGER NOT NULL DEFAULT 0,
    -- How far along the retry schedule it is.
    failures      INTEGER NOT NULL DEFAULT 0,
    -- Attempts that may have arrived.
    unknowns      INTEGER NOT NULL DEFAULT 0,
    -- What the receiving service calls the thing it made.
    outside_id    TEXT,
    PRIMARY KEY (receipt_id, follow_up)
) STRICT, WITHOUT ROWID;
CREATE INDEX onceform_deliveries_due ON onceform_deliveries (form, follow_up, due_at) WHERE state = 'pending';
CREATE INDEX onceform_deliveries_stuck ON onceform_deliveries (form, follow_up, due_at)
    WHERE state IN ('failed', 'unsure');
CREATE INDEX onceform_deliveries_in_trouble ON onceform_deliveries (receipt_id, form)
    WHERE (state IN ('failed', 'unsure') OR state = 'pending' AND failures > 0);

CREATE TABLE onceform_attempts (
    receipt_id BLOB    NOT NULL,
    follow_up  TEXT    NOT NULL,
    number     INTEGER NOT NULL,
    ended_at   INTEGER NOT NULL,
    outcome    TEXT    NOT NULL,
    answer     TEXT    NOT NULL,
    PRIMARY KEY (receipt_id, follow_up, number)
) STRICT, WITHOUT ROWID;

-- Each confirmation to a customer holds one of that recipient's slots for a while.
CREATE TABLE onceform_mail_slots (
    -- A keyed hash of the address.
    recipient  BLOB    NOT NULL,
    slot       INTEGER NOT NULL,
    receipt_id BLOB    NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (recipient, slot)
) STRICT, WITHOUT ROWID;

-- The last alert about each follow-up.
CREATE TABLE onceform_alerts (
    form        TEXT    NOT NULL,
    follow_up   TEXT    NOT NULL,
    -- Trouble that began before this has been told.
    told_until  INTEGER NOT NULL,
    quiet_until INTEGER NOT NULL,
    PRIMARY KEY (form, follow_up)
) STRICT, WITHOUT ROWID;

-- Who did what to a submission.
CREATE TABLE onceform_events (
    receipt_id BLOB    NOT NULL,
    id         BLOB    NOT NULL,
    -- The new status, or the follow-up's name; empty for other kinds.
    subject    TEXT    NOT NULL,
    kind       TEXT    NOT NULL,
    actor      TEXT    NOT NULL,
    made_at    INTEGER NOT NULL,
    note       TEXT    NOT NULL,
    PRIMARY KEY (receipt_id, id, subject)
) STRICT, WITHOUT ROWID;

-- A `forms` column holds a JSON list of the only forms that may be seen, or NULL for all.
CREATE TABLE onceform_staff (
    name          TEXT    NOT NULL PRIMARY KEY,
    password_hash TEXT    NOT NULL,
    forms         TEXT
) STRICT, WITHOUT ROWID;

-- A `digest` column holds the SHA-256 of a random secret.
CREATE TABLE onceform_tokens (
    name   TEXT    NOT NULL PRIMARY KEY,
    digest BLOB    NOT NULL UNIQUE,
    forms  TEXT
) STRICT, WITHOUT ROWID;

CREATE TABLE onceform_sessions (
    digest        BLOB    NOT NULL PRIMARY KEY,
    name          TEXT    NOT NULL,
    -- The one that was checked. The session ends when the person's differs.
    password_hash TEXT    NOT NULL,
    expires_at    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE onceform_set_up_links (
    digest     BLOB    NOT NULL PRIMARY KEY,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE onceform_sign_in_tries (
    -- A hash of the name, the client's network, or both.
    source     BLOB    NOT NULL PRIMARY KEY,
    tries      INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
