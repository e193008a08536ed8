-- checksumEverything, in upgrade.go, runs these and fills in the checksums, all in one transaction.

-- What an event's rows must add up to, so that any that are missing show. Every change
-- writes this row, so it is kept apart from the event's long one.
CREATE TABLE heads (
    event_id        TEXT PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    revision        BIGINT NOT NULL, -- the latest
    record_checksum BIGINT NOT NULL, -- that revision's
    rows_checksum   BIGINT NOT NULL  -- of the event's details, guests and messages
);

ALTER TABLE revisions ADD COLUMN checksum BIGINT; -- of its lines and the previous revision's checksum
ALTER TABLE grants ADD COLUMN checksum BIGINT;
ALTER TABLE clubs ADD COLUMN checksum BIGINT;

-- A night's checksum is kept apart from its row of club_nights, so that a missing one shows.
ALTER TABLE events ADD COLUMN club_id TEXT;
ALTER TABLE events ADD COLUMN night_checksum BIGINT;

CREATE INDEX events_by_club ON events (club_id) WHERE club_id IS NOT NULL;

-- The revision that last wrote a row, so that a server which is behind reads only what is new.
ALTER TABLE guests ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;
ALTER TABLE grants ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;
ALTER TABLE messages ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;

CREATE INDEX guests_by_revision ON guests (event_id, revision);
CREATE INDEX grants_by_revision ON grants (event_id, revision);
CREATE INDEX messages_by_revision ON messages (event_id, revision);

-- The guests that a revision removed, and the identities whose tokens it cancelled, for the same server.
CREATE TABLE removals (
    event_id TEXT NOT NULL REFERENCES events ON DELETE CASCADE,
    revision BIGINT NOT NULL,
    details  TEXT NOT NULL,
    PRIMARY KEY (event_id, revision)
);
