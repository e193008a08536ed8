package event

// A Stage is where the host is in giving the party.
type Stage string
