-- +goose Up
-- The host's own picture. It is kept apart from the event's details, which are read and written whole.
-- SQLite has no BYTEA, but keeps bytes as they are in a column of any type.
CREATE TABLE pictures (
    event_id TEXT PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    jpeg     BYTEA NOT NULL
);
