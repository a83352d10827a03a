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
