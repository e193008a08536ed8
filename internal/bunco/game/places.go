package game

// Opened returns the place in the record of the round's opening.
func (r *Round) Opened() int { return r.opened.seq }
