-- +goose Up

-- Since when each event and club has had its stamp, as far as a server that deletes old ones has seen.
-- It is filled by that server's rounds, so that a save costs no more.
CREATE TABLE untouched (
    id    TEXT PRIMARY KEY,
    stamp BIGINT NOT NULL,
    since BIGINT NOT NULL
);
