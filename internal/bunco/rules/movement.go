package rules

// Movement is where winners and losers go after a round.
type Movement string

// The ways to move.
const (
	RingUp     Movement = "ring-up"
	RingDown   Movement = "ring-down"
	Drop       Movement = "drop"
	Ladder     Movement = "ladder"
	LosersDown Movement = "losers-down"
	Stay       Movement = "stay"
)

// Next returns where the winners and the losers of a table go, in one group of
// n tables. Rules.Next answers for a whole room.
func (m Movement) Next(table, n int) (winners, losers int) {
	switch m {
	case RingUp:
		return table%n + 1, table
	case RingDown:
		return (table+n-2)%n + 1, table
	case Drop:
		if table == 1 {
			return 1, n
		}
		return table - 1, table
	case Ladder:
		return max(table-1, 1), min(table+1, n)
	case LosersDown:
		return table, table%n + 1
	default:
		return table, table
	}
}

// Group returns the first and the last of the tables that a table's players
// move among, in a room of n tables.
func (r *Rules) Group(table, n int) (first, last int) {
	if r.GroupTables == 0 {
		return 1, n
	}
	first = table - (table-1)%r.GroupTables
	return first, min(first+r.GroupTables-1, max(n, table)) // a reseated room may have lost the table
}

// Next returns where the winners and the losers of a table go, in a room of n tables.
func (r *Rules) Next(table, n int) (winners, losers int) {
	first, last := r.Group(table, n)
	before := first - 1
	winners, losers = r.Movement.Next(table-before, last-before)
	return before + winners, before + losers
}

// KeepsPartners reports whether the two pairs that meet at a table after a
// round play each other, instead of splitting.
func (r *Rules) KeepsPartners(table int) bool {
	first, _ := r.Group(table, table)
	return r.HeadKeepsPartners && table == first
}
