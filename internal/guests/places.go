package guests

// Places counts the guests who have a place, and those who wait for one.
func (l *List) Places() (placed, waiting int) {
	for _, g := range l.All {
		if g.Waiting {
			waiting++
		} else {
			placed++
		}
	}
	return placed, waiting
}

// Settle gives places in sign-up order, up to a capacity, of which 0 is any
// number. It returns the guests who have gained or lost one.
func (l *List) Settle(capacity int) []Guest {
	var changed []Guest
	for i, g := range l.All {
		if waits := capacity > 0 && i >= capacity; waits != g.Waiting {
			g.Waiting = waits
			changed = append(changed, *g)
		}
	}
	return changed
}
