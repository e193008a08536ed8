package club_test

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

// The first nights of a club that is made on New Year's Day.
const (
	jan club.NightID = "2027-01"
	feb club.NightID = "2027-02"
	mar club.NightID = "2027-03"
	apr club.NightID = "2027-04"
)

const cent = rules.One / 100

var secondThursday = club.Usual{Week: 2, Weekday: "thursday", Time: "19:00", Zone: "America/Toronto"}

// A fixture keeps a club as a store does: each command works on a copy, which is kept only if it succeeds.
type fixture struct {
	*testing.T
	*club.State
	organiser club.Caller
	now       time.Time
	mails     bool
	stored    []byte
	reports   map[club.NightID]event.ClubNight
}

// newClub has four members, who meet on the second Thursday.
func newClub(t *testing.T) *fixture { return clubOf(t, secondThursday, "Ann", "Bea", "Cy", "Di") }

func planOf(usual club.Usual, members ...string) club.Plan {
	return club.Plan{Name: "Dice Divas", Pattern: event.Pattern{Dice: rules.Cards, Rules: rules.Classic()}, Usual: usual, Members: members}
}

func clubOf(t *testing.T, usual club.Usual, members ...string) *fixture {
	t.Helper()
	f := &fixture{T: t, now: time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC), mails: true, reports: map[club.NightID]event.ClubNight{}}
	token := access.NewToken()
	state, _, err := club.New(planOf(usual, members...), club.Secrets{ID: access.NewEventID(), Key: access.NewToken()}, token, f.env())
	f.must(err)
	f.State, f.organiser = state, state.Identify(token)[0]
	f.save(state.Details)
	return f
}

func (f *fixture) env() club.Env {
	return club.Env{Now: f.now, Mails: f.mails, NewToken: access.NewToken}
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) encode(d club.Details) []byte {
	f.Helper()
	text, err := json.Marshal(d, json.Deterministic(true))
	f.must(err)
	return text
}

// save also checks that what was saved comes back whole.
func (f *fixture) save(d club.Details) {
	f.Helper()
	f.stored = f.encode(d)
	if again := f.encode(f.details()); !bytes.Equal(again, f.stored) {
		f.Fatalf("saved %s\nand read %s", f.stored, again)
	}
	f.State = f.load()
}

func (f *fixture) details() club.Details {
	f.Helper()
	d := club.Details{Secrets: f.Secrets}
	f.must(json.Unmarshal(f.stored, &d))
	return d
}

func (f *fixture) load() *club.State {
	return club.Load(f.details(), slices.Collect(maps.Values(f.reports)), f.now)
}

func (f *fixture) edit(change func(*club.Details)) {
	f.Helper()
	d := f.details()
	change(&d)
	f.save(d)
}

// on moves the clock to noon, in London, on a day.
func (f *fixture) on(day string) {
	f.Helper()
	date, err := time.Parse(time.DateOnly, day)
	f.must(err)
	f.now = date.Add(12 * time.Hour)
	f.State = f.load()
}

func (f *fixture) try(by club.Caller, key string, c club.Command) (club.Result, error) {
	f.Helper()
	t, result, err := f.load().Do(by, key, c, f.env())
	if err == nil {
		f.save(t.Details)
	}
	return result, err
}

func (f *fixture) doAs(by club.Caller, c club.Command) club.Result {
	f.Helper()
	result, err := f.try(by, "", c)
	f.must(err)
	return result
}

func (f *fixture) do(c club.Command) club.Result {
	f.Helper()
	return f.doAs(f.organiser, c)
}

func (f *fixture) refusedAs(by club.Caller, reason refusal.Reason, c club.Command) {
	f.Helper()
	if _, err := f.try(by, "", c); !reason.Is(err) {
		f.Errorf("%s %+v: got %v, want the refusal %s", c.Type(), c, err, reason)
	}
}

func (f *fixture) refused(reason refusal.Reason, c club.Command) {
	f.Helper()
	f.refusedAs(f.organiser, reason, c)
}

// id finds an entry by name, even one that is merged.
func (f *fixture) id(name string) club.PersonID {
	f.Helper()
	i := slices.IndexFunc(f.People, func(p club.Person) bool { return p.Name == name })
	if i < 0 {
		f.Fatalf("the club has no %s", name)
	}
	return f.People[i].ID
}

func (f *fixture) as(name string) club.Caller {
	f.Helper()
	return f.Identify(f.TokenOf(f.id(name)))[0]
}

func (f *fixture) addSubs(subs ...string) {
	f.Helper()
	for _, name := range subs {
		f.do(club.AddPerson{Name: name, Sub: true, Namesake: true})
	}
}

func (f *fixture) setStatus(name string, status club.Status) {
	f.Helper()
	f.do(club.SetPerson{Person: f.id(name), Status: &status})
}

func (f *fixture) reply(night club.NightID, reply guests.Reply, people ...string) {
	f.Helper()
	for _, name := range people {
		f.do(club.Reply{Night: night, Person: f.id(name), Reply: reply})
	}
}

// report stands in for a night's event.
func (f *fixture) report(id club.NightID, e event.ClubNight) {
	n := f.Night(id)
	e.Night, e.Event, e.Moves, e.When.Where = id, f.EventID(n), n.Moves, f.PlaceOf(n)
	f.reports[id] = e
	f.State = f.load()
}

func (f *fixture) score(name string, wins, points int) club.Score {
	f.Helper()
	return club.Score{Person: f.id(name), Totals: record.Totals{Wins: wins, Points: points}}
}

func (f *fixture) typeIn(day club.Day, scores ...club.Score) club.NightID {
	f.Helper()
	return f.do(club.TypeNight{Day: day, Scores: scores}).Night
}

func (f *fixture) want(what string, got, want any) {
	f.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		f.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func words[T any](items []T, word func(T) string) string {
	var all []string
	for _, item := range items {
		all = append(all, word(item))
	}
	return strings.Join(all, " ")
}

// hosts names those of the next few nights.
func (f *fixture) hosts(nights int) string {
	return words(f.Ahead()[:nights], func(n *club.Night) string {
		if n.Skipped || n.Host == "" {
			return "-"
		}
		return f.Label(n.Host)
	})
}

func (f *fixture) days(nights int) string {
	return words(f.Ahead()[:nights], func(n *club.Night) string { return string(n.Day) })
}

// table has the name, nights and wins of everyone who has played.
func (f *fixture) table(season int) string {
	played := slices.DeleteFunc(f.Standings(season), func(s club.Standing) bool { return s.Nights == 0 })
	return words(played, func(s club.Standing) string { return fmt.Sprintf("%s:%d:%d", f.Label(s.Person), s.Nights, s.Wins) })
}

func (f *fixture) debts() string {
	owing := slices.DeleteFunc(slices.Clone(f.People), func(p club.Person) bool { return f.Kitty().Owes[p.ID] == 0 })
	return words(owing, func(p club.Person) string {
		return fmt.Sprintf("%s:%d", p.Name, rules.Amount(f.Kitty().Owes[p.ID])/cent)
	})
}

func changes(text string) event.SetRules {
	return event.SetRules{Rules: rules.Changes{Value: []byte(text)}}
}
