package event_test

import (
	"slices"
	"strings"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/seatplan"
	"bunco/internal/refusal"
)

const eightToSeat = "Ann Bea Cy Di Ed Flo Gus Hal"

func (p *party) idOf(name string) record.ID {
	if same, _ := p.Guests.Like(name); len(same) > 0 {
		return same[0].ID
	}
	return record.ID(name)
}

// planOf takes tables as "Ann Bea | | Cy".
func (p *party) planOf(tables string) (plan event.PlanSeats) {
	for table := range strings.SplitSeq(tables, "|") {
		var ids []record.ID
		for name := range strings.FieldsSeq(table) {
			ids = append(ids, p.idOf(name))
		}
		plan.Tables = append(plan.Tables, ids)
	}
	return plan
}

func (p *party) wantTablesOf(chart seatplan.Chart, want string) {
	p.t.Helper()
	var words []string
	for _, table := range chart {
		for _, id := range table {
			if g := p.Guests.Get(id); g != nil {
				words = append(words, g.Name)
			}
		}
		words = append(words, "|")
	}
	if got := strings.TrimSpace(strings.TrimSuffix(strings.Join(words, " "), "|")); got != want {
		p.t.Fatalf("the tables are %q, want %q", got, want)
	}
}

func (p *party) wantPlan(want string) {
	p.t.Helper()
	p.reload()
	p.wantTablesOf(p.Chart(), want)
}

// wantStart opens round 1, and leaves the ghosts out of what it compares.
func (p *party) wantStart(want string, reseated bool) {
	p.t.Helper()
	p.reload()
	for len(p.Game.Rounds) == 0 {
		p.start()
	}
	var chart seatplan.Chart
	for _, seats := range p.Game.Tables() {
		chart = append(chart, slices.Sorted(slices.Values(seats[:])))
	}
	p.wantTablesOf(chart, want)
	if got := strings.Contains(p.lines, `"reseated":true`); got != reseated {
		p.t.Fatalf("reseated is %t in\n%s", got, p.lines)
	}
}

func (p *party) arrives(name string) int {
	p.t.Helper()
	id := p.idOf(name)
	p.do(p.host, event.CheckIn{Player: id, On: true})
	return p.FirstTable(id)
}

func TestPlayStartsByThePlanAndIsReseatedOnlyOutOfSignupOrder(t *testing.T) {
	for _, kind := range []rules.Dice{rules.Rolled, rules.Typed, rules.Tallied, rules.Cards} {
		for _, partners := range []rules.Partners{rules.Assigned, rules.Chosen} {
			for _, c := range []struct {
				seating     rules.Seating
				plan, start string
				reseated    bool
			}{
				{rules.Signup, "Hal Gus | Ann", "Bea Cy Gus Hal | Ann Di Ed Flo", true},
				{rules.Signup, "Di Ann | Hal", "Ann Bea Cy Di | Ed Flo Gus Hal", false},
				{rules.Signup, "| Ann Bea Cy Di | | Ed Flo Gus Hal | |", "| Ann Bea Cy Di | | Ed Flo Gus Hal", false},
				{rules.Random, "Hal Gus Flo Ed", "Ed Flo Gus Hal | Ann Bea Cy Di", false},
			} {
				house := rules.Hall()
				house.Seating, house.Partners = c.seating, partners
				p := create(t, event.Plan{Title: "Friday", Dice: kind, Rules: house, Players: strings.Fields(eightToSeat)})
				if entries := p.do(p.host, p.planOf(c.plan)).Entries; len(entries) > 0 {
					t.Fatalf("a plan added %v", entries)
				}
				p.wantStart(c.start, c.reseated)
				p.refused(p.host, p.planOf("Ann"), refusal.Started)
			}
		}
	}
}

func TestABadPlanIsRefusedWhole(t *testing.T) {
	p := newOneRound(t, eightToSeat)
	p.do(p.host, p.planOf("Ann | Bea"))
	p.refused(p.host, p.planOf("Cy | Zed"), refusal.NoSuchPlayer)
	p.refused(p.host, p.planOf("Cy | Di Cy"), refusal.Malformed)
	p.refused(p.host, p.planOf("Ann Bea Cy Di Ed"), refusal.Malformed)
	p.refused(p.host, p.planOf(strings.Repeat("|", seatplan.MaxTables)), refusal.Malformed)
	p.refused(p.host, event.PlanSeats{}, refusal.Malformed)
	p.wantPlan("Ann | Bea")
	p.do(p.host, event.PlanSeats{Tables: [][]record.ID{}})
	p.wantStart("Ann Bea Cy Di | Ed Flo Gus Hal", false)
}

func TestThePlanOutlastsWhoComesAndGoes(t *testing.T) {
	p := newOneRound(t, eightToSeat)
	p.do(p.host, p.planOf("Hal Gus Flo Ed | Di Cy Bea"))
	p.do(p.host, event.RemovePlayer{Player: p.idOf("Hal")})
	p.do(p.host, again(guests.No, p.players[5]))
	p.do(p.host, event.Merge{Player: p.idOf("Ann"), With: p.idOf("Ed")})
	p.do(p.host, event.Merge{Player: p.idOf("Di"), With: p.idOf("Gus")})
	p.wantPlan("Ann | Di Cy Bea")
	p.do(p.host, event.Unmerge{Player: "p7"})
	p.do(p.host, event.AddPlayer{Name: "Mo"})
	p.wantStart("Ann Gus Mo | Bea Cy Di", true)
}

func TestSomeoneWhoIsNotComingKeepsHerTableUntilTheChairIsNeeded(t *testing.T) {
	p := newOneRound(t, eightToSeat)
	p.do(p.host, p.planOf("Ann Bea Cy Di | Ed"))
	for _, who := range []int{0, 4} {
		p.do(p.host, again(guests.No, p.players[who]))
	}
	p.do(p.host, event.PlanMove{Player: p.idOf("Hal"), Table: 1})
	for _, who := range []int{0, 4} {
		p.do(p.host, again(guests.Yes, p.players[who]))
	}
	p.wantPlan("Bea Cy Di Hal | Ed")
}

func TestTheDoorTellsATableThatWillNotChange(t *testing.T) {
	p := newOneRound(t, eightToSeat+" Ivy")
	p.do(p.host, event.UseCheckIn{On: true})
	wantTold := func(name string, want int) {
		t.Helper()
		if got := p.arrives(name); got != want {
			t.Fatalf("%s was told table %d, want %d", name, got, want)
		}
	}
	wantTold("Ann", 0) // there is no plan yet
	p.do(p.host, p.planOf("Ann Bea Cy Di | Ed Flo Gus"))
	wantTold("Hal", 2)
	for name := range strings.FieldsSeq("Bea Cy Ed Flo Gus") {
		p.arrives(name)
	}
	wantTold("Ivy", 0) // Di may yet come, or leave her a chair
	p.do(p.host, event.AddPlayer{Name: "Mo"})
	wantTold("Mo", 3)
	p.wantStart("Ann Bea Cy | Ed Flo Gus Hal | Mo Ivy", false)
}

func TestAWalkInTakesANoShowsChairAtTheStart(t *testing.T) {
	p := newOneRound(t, "Ann Bea Cy Di Mo")
	p.do(p.host, event.UseCheckIn{On: true})
	p.do(p.host, p.planOf("Ann Bea Cy Di"))
	for name := range strings.FieldsSeq("Mo Ann Bea Di") {
		p.arrives(name)
	}
	p.wantStart("Ann Bea Di Mo", false)
}

func TestAPartyIsPlacedTogetherAtTheDoor(t *testing.T) {
	p := newOneRound(t, "Ann Bea Cy Di Ed")
	p.reply(guests.Yes, "Nora Olga")
	p.do(p.host, p.planOf("Ann Bea Cy | Di Ed"))
	p.arrives("Olga")
	p.wantPlan("Ann Bea Cy | Di Ed Olga Nora")
}

func TestSmallChangesToThePlan(t *testing.T) {
	p := newOneRound(t, "Ann Bea Cy Di")
	p.reply(guests.Yes, "Nora Olga Pia")
	move := func(name string, table int) event.PlanMove {
		return event.PlanMove{Player: p.idOf(name), Table: table, Party: true}
	}
	swap := func(a, b string, party bool) event.PlanSwap {
		return event.PlanSwap{Player: p.idOf(a), With: p.idOf(b), Party: party, From: new(p.FirstTable(p.idOf(a)))}
	}
	p.do(p.host, move("Ann", 2))
	p.do(p.host, move("Bea", 2))
	p.refused(p.host, move("Olga", 2), refusal.Full)
	p.do(p.host, move("Olga", 1))
	p.wantPlan("Olga Nora Pia | Ann Bea")

	once := swap("Ann", "Pia", true)
	p.do(p.host, once)
	p.refused(p.host, once, refusal.Stale)
	p.do(p.host, swap("Cy", "Nora", false))
	p.wantPlan("Ann | Bea Pia Olga Cy")
	p.refused(p.host, move("Di", 2), refusal.Full)
	p.refused(p.host, swap("Di", "Nora", true), refusal.Stale)

	p.refused(p.host, event.PlanTable{Table: 1, Remove: true}, refusal.Stale)
	p.do(p.host, move("Ann", 0))
	p.do(p.host, event.PlanTable{Table: 1, Remove: true})
	p.refused(p.host, event.PlanMove{Player: p.idOf("Ann"), Table: 2, SeenTables: event.SeenTables{Of: 2}}, refusal.Stale)
	p.refused(p.host, move("Ann", -1), refusal.Malformed)
	p.wantPlan("Bea Pia Olga Cy")
}

func TestFillingTheRestKeepsPartiesTogetherAndCanBeUndone(t *testing.T) {
	p := newOneRound(t, "Ann Bea Cy")
	parties := [][]event.Joined{p.reply(guests.Yes, "Di Ed"), p.reply(guests.Yes, "Flo Gus Hal"), p.reply(guests.Yes, "Nora Olga Pia Rae")}
	p.do(p.host, p.planOf("Ann"))
	p.do(p.host, event.PlanRest{})
	for _, party := range parties {
		if beside := p.Beside(party[0].ID); len(beside) != len(party) || len(p.Unplaced()) > 0 || len(p.Chart()) != 3 {
			t.Fatalf("%s’s party is parted in %v", party[0].Name, p.Chart())
		}
	}
	p.reload()
	p.do(p.host, event.PlanRest{Undo: true})
	p.wantPlan("Ann")
	p.refused(p.host, event.PlanRest{Undo: true}, refusal.Stale)
}

func TestWhoStaysPutReachesTheRecordAndTheNextEvent(t *testing.T) {
	p := create(t, event.Plan{Title: "Friday", Dice: rules.Tallied, Rules: rules.Hall(), Players: strings.Fields(eightToSeat)})
	wantEntries := func(name string, on bool, want int) {
		t.Helper()
		if got := p.do(p.host, event.Stay{Player: p.idOf(name), On: on}).Entries; len(got) != want {
			t.Fatalf("%s staying (%t) added %v", name, on, got)
		}
	}
	wantEntries("Ann", true, 0)
	p.refused(p.host, event.Stay{Player: "p99", On: true}, refusal.NoSuchPlayer)
	p.reload()
	p.start()
	wantEntries("Ann", true, 0)
	wantEntries("Bea", true, 1)
	wantEntries("Cy", true, 1)
	wantEntries("Bea", false, 1)
	p.do(p.host, event.AddPlayer{Name: "Mo"})
	wantEntries("Mo", true, 0)
	p.do(p.host, game.Replace{Player: p.idOf("Di"), With: p.idOf("Mo")})
	p.reload()
	p.wantTablesOf(seatplan.Chart{p.Staying()}, "Ann Cy Mo")

	plan, err := p.Again(p.host, "Saturday", guests.Yes)
	p.must(err)
	next := create(t, plan)
	next.wantTablesOf(seatplan.Chart{next.Staying()}, "Ann Cy Mo")
}
