package game_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// The notation: "ann bea cy di | ed flo gus ghost1" is two tables in seat order,
// and "412 441" is two rolls. An id that starts with "ghost" is a ghost, and
// one that starts with "bot" a computer player.
const (
	oneTable    = "ann bea cy di"
	twoTables   = oneTable + " | ed flo gus hal"
	threeTables = twoTables + " | ivy jo kit lou"

	miss = "235" // scores nothing for 1s, 4s or 6s
)

var (
	evening = time.Date(2026, time.March, 6, 19, 0, 0, 0, time.UTC)
	host    = game.Actor{Host: true}
	watcher = game.Actor{}
)

func as(id record.ID) game.Actor { return game.Actor{Player: id} }

// failer is the part of testing.T that rapid.T has too.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// An event is a game under test, with its record and its pretend clock.
type event struct {
	*game.State
	t       failer
	plan    record.Event
	env     game.Env
	entries []record.Entry
	guests  []record.Player // whoever of these has never had a seat is waiting
	target  dice.Face
}

type option func(*event)

func target(face dice.Face) option { return func(g *event) { g.target = face } }
func with(kind rules.Dice) option  { return func(g *event) { g.plan.Dice = kind } }
func seed(n int64) option          { return func(g *event) { g.env.Seed = dice.SeedFrom(n) } }

// house returns the hall's rules with some settings changed, as in `"goal": 5`.
func house(t *testing.T, settings string) rules.Rules {
	t.Helper()
	r, err := rules.Hall().With([]byte("{" + settings + "}"))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func newEvent(t failer, r rules.Rules, options ...option) *event {
	g := &event{t: t, plan: record.Event{Format: record.Format, Title: "Test night", Dice: rules.Typed, Rules: r}}
	g.env = game.Env{Now: evening, UpSince: evening, Seed: dice.SeedFrom(1), Waiting: g.waiting}
	for _, o := range options {
		o(g)
	}
	g.State = game.New(g.plan)
	return g
}

// signup returns an event that people have joined, and that has not started.
// Like every event here, it must end up the same as a replay of its record.
func signup(t *testing.T, r rules.Rules, people string, options ...option) *event {
	g := newEvent(t, r, options...)
	g.join(people)
	t.Cleanup(g.wantSameAsReplay)
	return g
}

// declare returns an event whose record has its players, and no round yet.
func declare(t *testing.T, r rules.Rules, people string, options ...option) *event {
	t.Helper()
	g := signup(t, r, "", options...)
	g.enter(g.plan)
	for _, id := range ids(people) {
		g.enter(player(id))
	}
	return g
}

// play returns an event in round 1, seated exactly as written. Unless told
// otherwise the dice are typed, and a drawn number is 4.
func play(t *testing.T, r rules.Rules, seating string, options ...option) *event {
	t.Helper()
	g := declare(t, r, seating, options...)
	g.opens(seating)
	return g
}

func ids(text string) []record.ID {
	var list []record.ID
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, "|", " ")) {
		list = append(list, record.ID(word))
	}
	return list
}

func tables(seating string) []record.Seats {
	var list []record.Seats
	for four := range slices.Chunk(ids(seating), 4) {
		list = append(list, record.Seats(four))
	}
	return list
}

func player(id record.ID) record.Player {
	name := string(id)
	return record.Player{
		ID: id, Name: strings.ToUpper(name[:1]) + name[1:],
		Ghost: strings.HasPrefix(name, "ghost"), Computer: strings.HasPrefix(name, "bot"),
	}
}

func faces(roll string) (three [3]dice.Face) {
	for i := range three {
		three[i] = dice.Face(roll[i] - '0')
	}
	return three
}

func (g *event) join(people string) {
	for _, id := range ids(people) {
		g.guests = append(g.guests, player(id))
	}
}

func (g *event) waiting() []record.Player {
	return slices.DeleteFunc(slices.Clone(g.guests), func(p record.Player) bool { return g.Player(p.ID) != nil })
}

func (g *event) table(n int) *game.Table { return g.Seating().Table(n) }

func (g *event) apply(f record.Fact) error {
	e := record.Entry{At: g.env.Now, Fact: f}
	err := g.Apply(e)
	if err == nil {
		g.entries = append(g.entries, e)
	}
	return err
}

// enter adds entries to the record directly, as a replay would.
func (g *event) enter(facts ...record.Fact) {
	g.t.Helper()
	for _, f := range facts {
		if err := g.apply(f); err != nil {
			g.t.Fatalf("%s %+v: %v", f.Type(), f, err)
		}
	}
}

func (g *event) illegal(f record.Fact, why refusal.Reason) {
	g.t.Helper()
	if err := g.apply(f); !why.Is(err) {
		g.t.Fatalf("%s %+v: got %v, want %s", f.Type(), f, err, why)
	}
	g.wantSameAsReplay()
}

func (g *event) try(by game.Actor, a game.Action) (game.Outcome, error) {
	out, err := g.Do(by, a, g.env)
	g.entries = append(g.entries, out.Entries...)
	if err != nil && len(out.Entries) > 0 {
		g.t.Fatalf("%s %+v failed halfway: %v", a.Type(), a, err)
	}
	return out, err
}

func (g *event) do(by game.Actor, a game.Action) game.Outcome {
	g.t.Helper()
	out, err := g.try(by, a)
	if err != nil {
		g.t.Fatalf("%+v, %s %+v: %v", by, a.Type(), a, err)
	}
	return out
}

// refused also checks that the refusal changed nothing.
func (g *event) refused(by game.Actor, a game.Action, why refusal.Reason) refusal.Error {
	g.t.Helper()
	_, err := g.try(by, a)
	if !why.Is(err) {
		g.t.Fatalf("%+v, %s %+v: got %v, want %s", by, a.Type(), a, err, why)
	}
	g.wantSameAsReplay()
	return *refusal.From(err)
}

// round is the coming round's entry for a seating.
func (g *event) round(seating string) record.Round {
	face := g.FixedTarget()
	if face == 0 {
		if face = g.target; face == 0 {
			face = 4
		}
	}
	return record.Round{Round: len(g.Rounds) + 1, Target: face, Tables: tables(seating)}
}

func (g *event) opens(seating string) {
	g.t.Helper()
	g.enter(g.round(seating))
}

func (g *event) roll(table int, dice string) record.Roll {
	return record.Roll{Table: table, Player: g.table(table).Holder(), Dice: faces(dice)}
}

func (g *event) rolls(rolls string) {
	g.t.Helper()
	g.rollsAt(1, rolls)
}

func (g *event) rollsAt(table int, rolls string) {
	g.t.Helper()
	for dice := range strings.FieldsSeq(rolls) {
		g.enter(g.roll(table, dice))
	}
}

func (g *event) bell() {
	g.t.Helper()
	g.enter(record.Bell{})
}

// sheet is a table's score so far in the latest round, with who rolled its Buncos.
func (g *event) sheet(table, us, them int, buncos ...record.ID) record.Sheet {
	return record.Sheet{Round: len(g.Rounds), Table: table, Points: [2]int{us, them}, Buncos: buncos}
}

func (g *event) final(table, us, them int, buncos ...record.ID) record.Sheet {
	sheet := g.sheet(table, us, them, buncos...)
	sheet.Final = true
	return sheet
}

// firstTeamsWin finishes a tallied round, 21 to 10 at every table.
func (g *event) firstTeamsWin() {
	g.t.Helper()
	for _, t := range g.Current().Tables {
		g.enter(g.final(t.Number, 21, 10))
	}
}

func (g *event) replace(out, in record.ID) {
	g.t.Helper()
	g.enter(player(in), record.Replace{Player: out, With: in})
}

func (g *event) tick() game.Outcome {
	g.t.Helper()
	out, err := g.Tick(g.env)
	if err != nil {
		g.t.Fatalf("tick: %v", err)
	}
	g.entries = append(g.entries, out.Entries...)
	return out
}

func (g *event) deadline() (time.Time, bool) { return g.NextDeadline(game.Changes{Room: true}) }

// after lets time pass, waking at each deadline as the server does, and
// returns what was added to the record.
func (g *event) after(d time.Duration) []record.Entry {
	g.t.Helper()
	end, before := g.env.Now.Add(d), len(g.entries)
	for at, ok := g.deadline(); ok && !at.After(end); at, ok = g.deadline() {
		if at.After(g.env.Now) {
			g.env.Now = at
		}
		if len(g.tick().Entries) == 0 {
			g.t.Fatalf("nothing happened at the deadline, %v", at)
		}
	}
	g.env.Now = end
	g.wantEntries(g.tick().Entries, "")
	return g.entries[before:]
}

func (g *event) wantSameAsReplay() {
	g.t.Helper()
	replayed := game.New(g.plan)
	if len(g.entries) > 0 {
		var file bytes.Buffer
		err := record.Write(&file, g.entries...)
		if err == nil {
			replayed, err = game.Replay(&file)
		}
		if err != nil {
			g.t.Fatalf("the record does not replay: %v", err)
		}
	}
	if !game.Same(g.State, replayed) {
		g.t.Fatalf("the live state differs from a replay of its record")
	}
}

func (g *event) partnerOf(id record.ID) record.ID { return g.Seating().TableOf(id).Seats.PartnerOf(id) }
