-- +goose Up

-- An event is always read whole, so what nothing searches by is kept as JSON.
CREATE TABLE events (
    id        TEXT PRIMARY KEY,
    join_code TEXT NOT NULL UNIQUE,
    ticking   BOOLEAN NOT NULL, -- it has a deadline, so a restart must load it
    details   TEXT NOT NULL
);

CREATE TABLE guests (
    event_id TEXT NOT NULL,
    id       TEXT NOT NULL,
    place    INTEGER NOT NULL,
    details  TEXT NOT NULL,
    PRIMARY KEY (event_id, id)
) WITHOUT ROWID;

CREATE TABLE grants (
    event_id   TEXT NOT NULL,
    token_hash TEXT NOT NULL,
    identity   TEXT NOT NULL,
    PRIMARY KEY (event_id, token_hash)
) WITHOUT ROWID;

-- The record. Its key is the final judge of the order of play.
CREATE TABLE entries (
    event_id TEXT NOT NULL,
    seq      INTEGER NOT NULL,
    line     TEXT NOT NULL,
    PRIMARY KEY (event_id, seq)
) WITHOUT ROWID;

-- The first answer to each Idempotency-Key.
CREATE TABLE receipts (
    event_id    TEXT NOT NULL,
    identity    TEXT NOT NULL,
    request_key TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    answer      TEXT NOT NULL,
    PRIMARY KEY (event_id, identity, request_key)
) WITHOUT ROWID;
