package game

import (
	"cmp"
	"slices"
	"strconv"

	"bunco/internal/dice"
	"bunco/internal/record"
	"bunco/internal/refusal"
	"bunco/internal/rules"
)

func (s *State) checkSeating(f record.Round) error {
	if s.Dice == rules.Cards && f.Round > 1 {
		if len(f.Tables) > 0 {
			return refusal.WrongSeats.Say("With cards people move themselves, so only round 1 has tables.")
		}
		return nil
	}
	if err := s.checkSeats(f.Tables); err != nil {
		return err
	}
	switch {
	case f.Reseated:
		return nil
	case f.Round > 1:
		return s.checkMovement(f.Tables)
	case s.Rules.Seating == rules.Signup:
		return s.checkSignupOrder(f.Tables)
	}
	return nil
}

func (s *State) checkSeats(tables []record.Seats) error {
	if len(tables) < 1 || len(tables) > MaxTables {
		return refusal.Malformed.Say("A round needs 1 to %d tables of four.", MaxTables)
	}
	seated := make(map[record.ID]bool, 4*len(tables))
	for _, seats := range tables {
		for _, id := range seats {
			if _, err := s.declared(id); err != nil {
				return err
			}
			if seated[id] {
				return refusal.WrongSeats.Say("%s has two seats.", s.name(id))
			}
			seated[id] = true
		}
	}
	return nil
}

func (s *State) checkSignupOrder(tables []record.Seats) error {
	var latest *Player // the last to sign up, of those at the tables above
	for _, seats := range tables {
		above := latest
		for _, id := range seats {
			p := s.byID[id]
			if p.Ghost {
				continue
			}
			if above != nil && p.order < above.order {
				return refusal.WrongSeats.Say("%s signed up before %s, so cannot start at a lower table.", s.name(id), s.name(above.ID))
			}
			if latest == nil || p.order > latest.order {
				latest = p
			}
		}
	}
	return nil
}

func (s *State) checkMovement(tables []record.Seats) error {
	meetings := s.meetings()
	if len(tables) != len(meetings) {
		return refusal.WrongSeats.Say("There were %s, and that changes only when the host reseats.", rules.Count(len(meetings), "table"))
	}
	for i, m := range meetings {
		for _, id := range m {
			if tables[i].Of(id) < 0 {
				return refusal.WrongSeats.Say("%s belongs at table %d.", s.name(id), i+1)
			}
		}
	}
	for i, m := range meetings {
		if tables[i].PartnerOf(m[0]) == m.PartnerOf(m[0]) {
			return s.errSamePartner(m[0], m.PartnerOf(m[0]))
		}
	}
	return nil
}

func (s *State) errSamePartner(a, b record.ID) error {
	return refusal.SamePartner.Say("%s and %s were partners last round, so must change.", s.name(a), s.name(b))
}

// meetings returns the two pairs that come to each table after a done round,
// still sitting as partners.
func (s *State) meetings() []record.Seats {
	meetings := make([]record.Seats, len(s.seating.Tables))
	arrive := func(table int, pair [2]record.ID) {
		m, seat := &meetings[table-1], 0
		if m[0] != "" {
			seat = 1
		}
		m[seat], m[seat+2] = pair[0], pair[1]
	}
	for _, t := range s.seating.Tables {
		winners, losers := s.Rules.Movement.Next(t.Number, len(meetings))
		arrive(winners, t.Seats.Pair(t.Winner))
		arrive(losers, t.Seats.Pair(t.Winner.Other()))
	}
	return meetings
}

// NextTable returns where someone goes from a done table of the current round.
func (s *State) NextTable(t *Table, id record.ID) int {
	winners, losers := s.Rules.Movement.Next(t.Number, len(s.seating.Tables))
	if record.TeamOf(t.Seats.Of(id)) == t.Winner {
		return winners
	}
	return losers
}

// Assigned returns the coming round's tables, with partners as the product
// would assign them. The current round must be done.
func (s *State) Assigned() []record.Seats {
	past := map[[2]record.ID]int{}
	for _, r := range s.Rounds {
		for _, t := range r.Tables {
			past[unordered(t.Finishers.Pair(0))]++
			past[unordered(t.Finishers.Pair(1))]++
		}
	}
	// In order of importance: ghosts together, partnerships repeated, and how often.
	cost := func(seats record.Seats) (c [3]int) {
		for team := range record.Team(2) {
			pair := unordered(seats.Pair(team))
			c[0] += s.ghostsIn(pair[:]...) / 2
			c[1] += min(past[pair], 1)
			c[2] += past[pair]
		}
		return c
	}
	tables := s.meetings()
	for i, m := range tables {
		one, other := withPartners(m, m[0], m[1]), withPartners(m, m[0], m[3])
		if a, b := cost(one), cost(other); slices.Compare(b[:], a[:]) < 0 {
			one = other
		}
		tables[i] = one
	}
	return tables
}

func unordered(pair [2]record.ID) [2]record.ID {
	return [2]record.ID{min(pair[0], pair[1]), max(pair[0], pair[1])}
}

// withPartners moves b to sit opposite a.
func withPartners(seats record.Seats, a, b record.ID) record.Seats {
	from, to := seats.Of(b), (seats.Of(a)+2)%4
	seats[from], seats[to] = seats[to], seats[from]
	return seats
}

// firstTables seats people in order. Ghosts take the last seats, one to a table
// from the last table upwards, which also keeps two at one table apart.
func firstTables(people []record.ID, newGhost func() record.ID) []record.Seats {
	tables := make([]record.Seats, (len(people)+3)/4)
	ghosts := make([]int, len(tables))
	for i := range 4*len(tables) - len(people) {
		ghosts[len(tables)-1-i%len(tables)]++
	}
	for i := range tables {
		taken := copy(tables[i][:4-ghosts[i]], people)
		people = people[taken:]
		for seat := taken; seat < 4; seat++ {
			tables[i][seat] = newGhost()
		}
	}
	return tables
}

// ghostMaker returns a source of ghosts that the record has not declared.
func (s *State) ghostMaker() func() record.Player {
	n := 0
	return func() record.Player {
		for {
			n++
			number := strconv.Itoa(n)
			if id := record.ID("ghost" + number); s.byID[id] == nil {
				return record.Player{ID: id, Name: "Ghost " + number, Ghost: true}
			}
		}
	}
}

// dieOff finds who starts, and turns the seats so that they come first. The dice
// are dealt in the order of the players' ids, so picking a partner cannot steer them.
func dieOff(seed dice.Seed, round, table int, seats record.Seats) (record.Seats, record.DieOff) {
	in := []int{0, 1, 2, 3}
	slices.SortFunc(in, func(a, b int) int { return cmp.Compare(seats[a], seats[b]) })
	var throws record.DieOff
	for count := 0; len(in) > 1; {
		var faces [4]dice.Face
		for _, seat := range in {
			faces[seat] = seed.Die(round, table, count)
			count++
		}
		throws = append(throws, faces)
		highest := slices.Max(faces[:])
		in = slices.DeleteFunc(in, func(seat int) bool { return faces[seat] < highest })
	}
	for i := range throws {
		throws[i] = startingAt(throws[i], in[0])
	}
	return startingAt(seats, in[0]), throws
}

func startingAt[T any](four [4]T, first int) [4]T {
	return [4]T{four[first], four[(first+1)%4], four[(first+2)%4], four[(first+3)%4]}
}

func diceIn(throws record.DieOff) int {
	n := 0
	for _, faces := range throws {
		for _, face := range faces {
			if face != 0 {
				n++
			}
		}
	}
	return n
}
