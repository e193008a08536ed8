package eventfile

import "bunco/internal/event/seatplan"

type seats struct{}

func seatsOf(seatplan.Saved) seats { return seats{} }

func (seats) saved() (seatplan.Saved, error) { return seatplan.Saved{}, nil }
