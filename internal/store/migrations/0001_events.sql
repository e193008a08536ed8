-- +goose Up

-- These statements are for SQLite and PostgreSQL alike. Times are Unix milliseconds.

-- An event is always read whole, so what nothing searches by is kept as JSON.
CREATE TABLE events (
    id        TEXT PRIMARY KEY,
    join_code TEXT NOT NULL UNIQUE,
    wake      BIGINT, -- no deadline is before this; NULL if it has none
    details   TEXT NOT NULL
);

CREATE INDEX events_by_wake ON events (wake) WHERE wake IS NOT NULL;

-- Every change to an event adds a revision, so this key is the final judge of
-- order. The record is the lines of them all.
CREATE TABLE revisions (
    event_id TEXT NOT NULL REFERENCES events ON DELETE CASCADE,
    number   BIGINT NOT NULL,
    stamp    BIGINT NOT NULL, -- random: after a restore or a failover, a number is used again
    lines    TEXT NOT NULL,
    edits    BOOLEAN NOT NULL, -- it changed the event's details, guests, grants or messages
    PRIMARY KEY (event_id, number)
);

CREATE TABLE guests (
    event_id TEXT NOT NULL REFERENCES events ON DELETE CASCADE,
    id       TEXT NOT NULL,
    place    INTEGER NOT NULL,
    details  TEXT NOT NULL,
    PRIMARY KEY (event_id, id)
);

CREATE TABLE grants (
    event_id   TEXT NOT NULL REFERENCES events ON DELETE CASCADE,
    token_hash TEXT NOT NULL,
    identity   TEXT NOT NULL, -- its key, as in receipts
    details    TEXT NOT NULL,
    PRIMARY KEY (event_id, token_hash)
);

CREATE INDEX grants_by_identity ON grants (event_id, identity);

-- The first answer to each Idempotency-Key.
CREATE TABLE receipts (
    event_id    TEXT NOT NULL REFERENCES events ON DELETE CASCADE,
    identity    TEXT NOT NULL,
    request_key TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    answer      TEXT NOT NULL,
    revision    BIGINT NOT NULL, -- that it was saved with
    PRIMARY KEY (event_id, identity, request_key)
);

CREATE TABLE messages (
    event_id TEXT NOT NULL REFERENCES events ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    details  TEXT NOT NULL,
    PRIMARY KEY (event_id, id)
);

-- The latest thing of each kind to tell each guest. It holds no text or address:
-- a mail is written when it is sent. A row stays once sent, so that it is sent once.
CREATE TABLE outbox (
    event_id TEXT NOT NULL REFERENCES events ON DELETE CASCADE,
    guest_id TEXT NOT NULL,
    kind     TEXT NOT NULL,
    about    TEXT NOT NULL,
    due      BIGINT, -- NULL once dealt with
    claimed  BOOLEAN NOT NULL DEFAULT FALSE, -- a server is sending it, and has until it is due
    tries    INTEGER NOT NULL DEFAULT 0,
    sent     BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (event_id, guest_id, kind)
);

CREATE INDEX outbox_by_due ON outbox (due) WHERE due IS NOT NULL;

-- What the servers keep for themselves, such as their HTTPS certificates.
CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
