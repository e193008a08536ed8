-- +goose Up

-- An event's Discord channel has one row of the outbox, with no guest. Its "about" is new with
-- each change, and this is how far the channel has been told.
ALTER TABLE outbox ADD COLUMN told TEXT NOT NULL DEFAULT '{}';
