-- +goose Up

CREATE TABLE messages (
    event_id TEXT NOT NULL,
    id       INTEGER NOT NULL,
    details  TEXT NOT NULL,
    PRIMARY KEY (event_id, id)
) WITHOUT ROWID;

-- The latest thing of each kind to tell each guest. It holds no text or address:
-- a mail is written when it is sent. A row stays once sent, so that it is sent once.
CREATE TABLE outbox (
    event_id TEXT NOT NULL,
    guest_id TEXT NOT NULL,
    kind     TEXT NOT NULL,
    about    TEXT NOT NULL,
    due      BIGINT, -- Unix milliseconds; NULL once dealt with
    tries    INTEGER NOT NULL DEFAULT 0,
    sent     BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (event_id, guest_id, kind)
) WITHOUT ROWID;

CREATE INDEX outbox_by_due ON outbox (due) WHERE due IS NOT NULL;
