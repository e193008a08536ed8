-- +goose Up

-- A club is always read and saved whole.
CREATE TABLE clubs (
    id      TEXT PRIMARY KEY,
    code    TEXT NOT NULL UNIQUE,
    version BIGINT NOT NULL, -- of its details. A save names the one that it read
    stamp   BIGINT NOT NULL, -- random, and new whenever the club or one of its nights changes
    wake    BIGINT,          -- when its next letter is due; NULL if it has none
    details TEXT NOT NULL
);

CREATE INDEX clubs_by_wake ON clubs (wake) WHERE wake IS NOT NULL;

-- What each night's event tells its club. It is saved with that event's own change.
CREATE TABLE club_nights (
    event_id TEXT PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    club_id  TEXT NOT NULL,
    details  TEXT NOT NULL
);

CREATE INDEX club_nights_by_club ON club_nights (club_id);
