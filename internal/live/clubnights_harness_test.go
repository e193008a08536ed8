package live_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/pot"
	"bunco/internal/live"
)

// The pretend clock starts on New Year's Day of 2000.
const (
	january  club.NightID = "2000-01"
	february club.NightID = "2000-02"
)

// A league is a club on a real store. Its room is whichever night was last visited.
type league struct {
	*room
	club      club.ID
	organiser club.Caller
}

// inLeague runs a test on four members and a sub. They pay $5, of which $1 is kept and the rest goes to whoever wins most.
func inLeague(t *testing.T, dice rules.Dice, test func(*league)) {
	t.Parallel()
	house, err := rules.Classic().With([]byte(`{"games":2,"rounds":1,"roll_gap":"0s"}`))
	if err != nil {
		t.Fatal(err)
	}
	money := pot.Plan{BuyIn: 5 * rules.One, Kept: pot.Worth{Percent: 20 * rules.One}, Prizes: []pot.Prize{{For: rules.MostWins, Places: []pot.Worth{{Percent: 100 * rules.One}}}}}
	synctest.Test(t, func(t *testing.T) {
		c := &league{room: &room{T: t, dir: t.TempDir()}}
		c.up()
		defer c.down()
		c.follow(c.service.CreateClub(t.Context(), club.Plan{
			Name: "Dice Divas", Pattern: event.Pattern{Dice: dice, Rules: house, Pot: money, Theme: "pink"},
			Usual: club.Usual{Week: 2, Weekday: "thursday", Time: "19:00", Zone: "Europe/London"}, Members: []string{"Ann", "Bea", "Cy", "Di"},
		}))
		c.ask(club.AddPerson{Name: "Sue", Sub: true})
		test(c)
	})
}

func (c *league) follow(made live.CreatedClub, err error) {
	c.Helper()
	c.must(err)
	c.club, c.organiser = made.ID, made.Identify(made.Organiser)[0]
}

func (c *league) state() *club.State {
	c.Helper()
	state, err := c.service.Club(c.Context(), c.club)
	c.must(err)
	return state
}

func (c *league) ask(command club.Command) club.Result {
	c.Helper()
	result, err := c.service.DoInClub(c.Context(), c.club, c.organiser, "", command)
	c.must(err)
	return result
}

func (c *league) member(name string) club.PersonID {
	c.Helper()
	people := c.state().People
	i := slices.IndexFunc(people, func(p club.Person) bool { return p.Name == name })
	if i < 0 {
		c.Fatalf("the club has no %s", name)
	}
	return people[i].ID
}

func (c *league) change(name string, to club.SetPerson) {
	c.Helper()
	to.Person = c.member(name)
	c.ask(to)
}

// answer replies for January.
func (c *league) answer(name string, reply guests.Reply) {
	c.Helper()
	c.ask(club.Reply{Night: january, Person: c.member(name), Reply: reply})
}

// openWith opens a night at which some have said yes, and visits it.
func (c *league) openWith(night club.NightID, coming ...string) {
	c.Helper()
	open := club.OpenNight{Night: night}
	for _, name := range coming {
		open.Coming = append(open.Coming, c.member(name))
	}
	c.ask(open)
	c.visit(night)
}

// visit goes to a night as the organiser.
func (c *league) visit(night club.NightID) {
	c.Helper()
	state := c.state()
	e, err := c.service.Event(state.EventID(state.Night(night)))
	c.must(err)
	c.Event = e
	c.read(func(v live.View) { c.Host = v.Identify(state.NightTokens(c.organiser, state.Night(night))...)[0] })
}

// linkOpens says who someone's link makes her at a night.
func (c *league) linkOpens(night club.NightID, name string) func() string {
	state := c.state()
	tokens := state.NightTokens(state.Identify(state.TokenOf(c.member(name)))[0], state.Night(night))
	return func() string {
		var roles []string
		c.read(func(v live.View) {
			for _, by := range v.Identify(tokens...) {
				roles = append(roles, strings.TrimSpace(fmt.Sprint(by.Role, " ", v.Label(by.Player))))
			}
		})
		return strings.Join(roles, ", ")
	}
}

func (c *league) guest(name string) (id record.ID) {
	c.Helper()
	c.read(func(v live.View) {
		for _, g := range v.Guests.All {
			if g.Name == name {
				id = g.ID
			}
		}
	})
	if id == "" {
		c.Fatalf("the night has no %s", name)
	}
	return id
}

// guestList is like "Ann Bea:no", in the order of the alphabet.
func (c *league) guestList() string {
	var list []string
	c.read(func(v live.View) {
		for _, g := range v.Guests.All {
			list = append(list, strings.TrimSuffix(g.Label+":"+string(g.Reply), ":"))
		}
	})
	slices.Sort(list)
	return strings.Join(list, " ")
}

func (c *league) pay(people ...string) {
	c.Helper()
	for _, name := range people {
		c.do(c.Host, event.MarkPaid{Player: c.guest(name), On: true})
	}
}

func (c *league) card(name string, number, points, wins, losses, buncos int) {
	c.Helper()
	totals := record.Totals{Points: points, Wins: wins, Losses: losses, Buncos: buncos}
	c.do(c.Host, game.SetCard(record.Card{Player: c.guest(name), Game: number, Totals: totals}))
}

// playFor plays the night with cards. One person wins its only round, and takes the Bear.
func (c *league) playFor(winner string) {
	c.Helper()
	c.start()
	c.card(winner, game.WholeNight, 21, 1, 0, 1)
	c.do(c.Host, game.Bear{Bear: record.Bear{Player: c.guest(winner)}})
	c.do(c.Host, game.End{})
}

// standings has nights, points, wins, losses, Buncos and winnings, for all who have played.
func (c *league) standings(season int) string {
	state := c.state()
	var rows []string
	for _, s := range state.Standings(season) {
		if s.Nights > 0 {
			rows = append(rows, fmt.Sprint(state.Label(s.Person), " ", s.Nights, s.Points, s.Wins, s.Losses, s.Buncos, s.Won))
		}
	}
	return strings.Join(rows, ", ")
}

// kitty is the balance, and then who owes what.
func (c *league) kitty() string {
	state := c.state()
	text := state.Money(state.Kitty().Balance)
	for _, p := range state.People {
		if owes := state.Kitty().Owes[p.ID]; owes != 0 {
			text += ", " + p.Name + " " + state.Money(owes)
		}
	}
	return text
}

func (c *league) same(what string, got, want any) {
	c.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		c.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}
