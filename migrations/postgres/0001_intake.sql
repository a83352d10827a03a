-- The SQLite migration of the same name explains each table and column.
-- Indexed texts are compared as bytes: it is faster, and no upgrade of the C library can reorder them.

CREATE TABLE onceform_installation (
    oldest_format BIGINT  NOT NULL,
    secret        BYTEA   NOT NULL,
    probes        BIGINT  NOT NULL
);
INSERT INTO onceform_installation VALUES (1, uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()), 0);

CREATE TABLE onceform_submissions (
    receipt_id  UUID    NOT NULL PRIMARY KEY,
    received_at BIGINT  NOT NULL,
    key         TEXT COLLATE "C",
    form        TEXT COLLATE "C" NOT NULL,
    user_id     TEXT COLLATE "C" NOT NULL,
    key_field   TEXT COLLATE "C" NOT NULL,
    digest      BYTEA   NOT NULL,
    fields      TEXT    NOT NULL,
    attachments TEXT    NOT NULL,
    context     TEXT    NOT NULL,
    language    TEXT    NOT NULL,
    erased_at   BIGINT,
    UNIQUE (key, form, user_id, key_field)
);
CREATE INDEX onceform_submissions_of_user ON onceform_submissions (user_id, form, receipt_id) WHERE user_id <> '';
CREATE INDEX onceform_submissions_of_form ON onceform_submissions (form, receipt_id) WHERE erased_at IS NULL;

CREATE TABLE onceform_attachments (
    receipt_id UUID    NOT NULL,
    position   BIGINT  NOT NULL,
    bytes      BYTEA   NOT NULL,
    PRIMARY KEY (receipt_id, position)
);

CREATE TABLE onceform_statuses (
    receipt_id UUID NOT NULL PRIMARY KEY,
    status     TEXT NOT NULL,
    honeypot   TEXT
);
CREATE INDEX onceform_statuses_by_status ON onceform_statuses (status, receipt_id);

CREATE TABLE onceform_spent_challenges (
    nonce      TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    expires_at BIGINT  NOT NULL
);
CREATE INDEX onceform_spent_challenges_by_expiry ON onceform_spent_challenges (expires_at);

CREATE TABLE onceform_deliveries (
    receipt_id    UUID    NOT NULL,
    follow_up     TEXT COLLATE "C" NOT NULL,
    form          TEXT COLLATE "C" NOT NULL,
    state         TEXT    NOT NULL,
    waiting_since BIGINT  NOT NULL,
    due_at        BIGINT  NOT NULL,
    leases        BIGINT  NOT NULL DEFAULT 0,
    attempts      BIGINT  NOT NULL DEFAULT 0,
    failures      BIGINT  NOT NULL DEFAULT 0,
    unknowns      BIGINT  NOT NULL DEFAULT 0,
    outside_id    TEXT,
    PRIMARY KEY (receipt_id, follow_up)
);
CREATE INDEX onceform_deliveries_due ON onceform_deliveries (form, follow_up, due_at) WHERE state = 'pending';
CREATE INDEX onceform_deliveries_stuck ON onceform_deliveries (form, follow_up, due_at)
    WHERE state IN ('failed', 'unsure');
CREATE INDEX onceform_deliveries_in_trouble ON onceform_deliveries (receipt_id, form)
    WHERE (state IN ('failed', 'unsure') OR state = 'pending' AND failures > 0);

CREATE TABLE onceform_attempts (
    receipt_id UUID    NOT NULL,
    follow_up  TEXT COLLATE "C" NOT NULL,
    number     BIGINT  NOT NULL,
    ended_at   BIGINT  NOT NULL,
    outcome    TEXT    NOT NULL,
    answer     TEXT    NOT NULL,
    PRIMARY KEY (receipt_id, follow_up, number)
);

-- Each confirmation to a customer holds one of that recipient's slots for a while.
CREATE TABLE onceform_mail_slots (
    -- A keyed hash of the address.
    recipient  BYTEA  NOT NULL,
    slot       BIGINT NOT NULL,
    receipt_id UUID   NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (recipient, slot)
);

-- The last alert about each follow-up.
CREATE TABLE onceform_alerts (
    form        TEXT   NOT NULL,
    follow_up   TEXT   NOT NULL,
    -- Trouble that began before this has been told.
    told_until  BIGINT NOT NULL,
    quiet_until BIGINT NOT NULL,
    PRIMARY KEY (form, follow_up)
);

-- Who did what to a submission.
CREATE TABLE onceform_events (
    receipt_id UUID   NOT NULL,
    id         UUID   NOT NULL,
    -- The new status, or the follow-up's name; empty for other kinds.
    subject    TEXT   NOT NULL,
    kind       TEXT   NOT NULL,
    actor      TEXT   NOT NULL,
    made_at    BIGINT NOT NULL,
    note       TEXT   NOT NULL,
    PRIMARY KEY (receipt_id, id, subject)
);

-- A `forms` column holds a JSON list of the only forms that may be seen, or NULL for all.
CREATE TABLE onceform_staff (
    name          TEXT   NOT NULL PRIMARY KEY,
    password_hash TEXT   NOT NULL,
    forms         TEXT
);

-- A `digest` column holds the SHA-256 of a random secret.
CREATE TABLE onceform_tokens (
    name   TEXT   NOT NULL PRIMARY KEY,
    digest BYTEA  NOT NULL UNIQUE,
    forms  TEXT
);

CREATE TABLE onceform_sessions (
    digest        BYTEA  NOT NULL PRIMARY KEY,
    name          TEXT   NOT NULL,
    -- The one that was checked. The session ends when the person's differs.
    password_hash TEXT   NOT NULL,
    expires_at    BIGINT NOT NULL
);

CREATE TABLE onceform_set_up_links (
    digest     BYTEA  NOT NULL PRIMARY KEY,
    expires_at BIGINT NOT NULL
);

CREATE TABLE onceform_sign_in_tries (
    -- A hash of the name, the client's network, or both.
    source     BYTEA  NOT NULL PRIMARY KEY,
    tries      BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
