package e2e

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/api"
)

// join signs someone up on the page that their phone is showing.
func (p *phone) join(name string) *phone {
	p.t.Helper()
	p.fill("Your name", name)
	p.tap("Join")
	p.see("You’re in, " + name)
	return p
}

func (p *phone) rollIfMyTurn() bool {
	p.t.Helper()
	return p.tapIfThere("Your turn", "Play your turn", "Roll again", "Roll for")
}

// A party is the people at an event, each on their own play page. The API says
// whose phone to pick up, and all that is done is done there.
type party struct {
	*event
	phones map[record.ID]*phone
	host   *phone // if set, it starts each round without waiting out the pause
	looks  int
}

func (e *event) party(phones ...*phone) *party {
	e.site.t.Helper()
	g := &party{event: e, phones: map[record.ID]*phone{}}
	for _, p := range phones {
		g.phones[record.ID(path.Base(p.address()))] = p
	}
	return g
}

// playUntil picks, rolls and moves on until the event is as wanted.
func (g *party) playUntil(what string, reached func(api.State) bool) api.State {
	t := g.site.t
	t.Helper()
	for now := g.state(); ; {
		if reached(now) {
			return now
		}
		before := encode(t, now)
		if now.Phase == game.Finished || !eventually(func() bool {
			g.play(now)
			now = g.state()
			return encode(t, now) != before
		}) {
			for _, p := range g.phones {
				t.Logf("%s sees: %s", p.owner, p.text())
			}
			t.Fatalf("play stopped before %s, at %s", what, before)
		}
	}
}

func inPhase(phase game.Phase) func(api.State) bool {
	return func(s api.State) bool { return s.Phase == phase }
}

func (g *party) play(now api.State) {
	g.site.t.Helper()
	if now.Phase == game.Between && g.host != nil {
		g.host.tapIfThere("Start round")
	}
	g.looks++
	for _, table := range now.Tables {
		switch {
		case now.Phase == game.PickingPhase:
			g.pickAt(table)
		case table.Turn != nil && g.takesTurn(now, table):
			p := g.phones[*table.Turn]
			if p == nil { // a ghost
				p = g.phones[table.Seats.PartnerOf(*table.Turn)]
			}
			if p != nil && p.rollIfMyTurn() {
				p.settle()
			}
		}
	}
}

// takesTurn has the other tables roll a third as often as the head table, whose
// race sets a round's length whatever they do. That keeps a long event short.
func (g *party) takesTurn(now api.State, table api.Table) bool {
	return table.Table == 1 || now.Tables[0].Done || g.looks%3 == 0
}

func (g *party) pickAt(table api.Table) {
	g.site.t.Helper()
	for _, id := range table.Seats {
		for _, other := range table.Seats {
			if p, q := g.phones[id], g.phones[other]; p != nil && q != nil && p != q && p.tapIfThere(q.owner) {
				p.settle()
				return
			}
		}
	}
}

// wantResultsOfRecord checks the prizes, the standings and each player's last
// page against a replay of the record.
func (g *party) wantResultsOfRecord(reader *phone) {
	t := g.site.t
	t.Helper()
	replayed := g.replay()
	results := replayed.Results()
	if !results.Finished || results.Rounds != replayed.Rules.TotalRounds() || len(results.Players) != len(g.phones) || len(results.Awards) == 0 {
		t.Fatalf("the record is not of a whole event: %+v", results)
	}
	for _, p := range results.Players {
		if p.Wins+p.Losses != results.Rounds {
			t.Errorf("%s played %d of %d rounds", p.Name, p.Wins+p.Losses, results.Rounds)
		}
		g.phones[p.ID].see(rules.Count(p.Points, "point"), rules.Count(p.Wins, "win"), rules.Count(p.Losses, "loss"))
	}

	reader.open(g.page("results"))
	for i, prize := range replayed.Rules.Prizes {
		card := fmt.Sprintf(".prize:nth-child(%d)", i+1)
		if got, want := reader.texts(card+" h2"), replayed.Rules.PrizeName(prize); !slices.Equal(got, []string{want}) {
			t.Errorf("prize %d is called %q, want %q", i+1, got, want)
		}
		wantWinners(reader, card, replayed, prize.For)
	}

	reader.resize(laptop) // a phone shows one column at a time
	reader.open(g.page("standings"))
	rows := reader.texts("tbody tr")
	if len(rows) != len(results.Players) {
		t.Errorf("the standings are %q, want %d rows", rows, len(results.Players))
	}
	for _, p := range results.Players {
		want := fmt.Sprintf(" %s %d %d %d %d", p.Name, p.Points, p.Wins, p.Losses, p.Buncos)
		if !slices.ContainsFunc(rows, func(row string) bool { return strings.HasSuffix(row, want) }) {
			t.Errorf("the standings are %q, without%s", rows, want)
		}
	}
}

// wantWinners checks that a prize's card has a line for each place, with just
// its winners and their amount.
func wantWinners(reader *phone, card string, replayed *game.State, feat rules.Feat) {
	t := reader.t
	t.Helper()
	var places [][]game.Award
	for _, a := range replayed.Results().Awards {
		switch last := len(places) - 1; {
		case a.For != feat:
		case last >= 0 && places[last][0].Place == a.Place:
			places[last] = append(places[last], a)
		default:
			places = append(places, []game.Award{a})
		}
	}
	lines := reader.texts(card + " .winner")
	if len(lines) != len(places) {
		t.Fatalf("the prize for %s shows %q, and the record says %v", feat, lines, places)
	}
	for i, place := range places {
		money := strings.Join(strings.Fields(replayed.Rules.Money(place[0].Amount)), " ")
		if place[0].Amount > 0 && !strings.Contains(lines[i], money) {
			t.Errorf("the prize for %s shows %q, without %s", feat, lines[i], money)
		}
		if feat == rules.Everyone {
			if !slices.Contains(strings.Fields(lines[i]), strconv.Itoa(len(place))) {
				t.Errorf("the prize for everyone shows %q, and %d won it", lines[i], len(place))
			}
			continue
		}
		for _, p := range replayed.Standings() {
			won := slices.ContainsFunc(place, func(a game.Award) bool { return a.Player == p.ID })
			if strings.Contains(lines[i], p.Name) != won {
				t.Errorf("the prize for %s shows %q, and the record says %v", feat, lines[i], place)
			}
		}
	}
}
