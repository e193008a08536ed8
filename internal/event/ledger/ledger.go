// Package ledger is the money that an event takes in and pays out.
package ledger

// Books are what is kept of the money apart from the guests' own rows.
type Books struct{}

// Again returns what carries over to the next event.
func (Books) Again() Books { return Books{} }
