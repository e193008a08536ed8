package api_test

import (
	"slices"
	"strings"
	"testing"
)

// rollRound has every table's own players roll until the round is done.
func (p *party) rollRound() {
	p.Helper()
	for range 2000 {
		s := p.state()
		if s.Phase != "playing" {
			return
		}
		for _, t := range s.Tables {
			// An earlier table's roll may have rung the bell.
			if t = p.table(t.Table); !t.Done {
				p.do(p.token(t.Turn), `{"type":"roll","table":%d,"version":%d}`, t.Table, t.Version)
			}
		}
	}
	p.Fatal("the round does not end")
}

func TestRolledEventsArePlayedToTheResults(t *testing.T) {
	for _, preset := range []string{"hall", "forum", "classic"} {
		t.Run(preset, func(t *testing.T) {
			p := start(t).create(map[string]any{
				"title": "Friday", "preset": preset, "dice": "rolled", "players": guestNames[:8],
				"rules": map[string]any{"games": 2, "rounds": 1, "goal": 7, "roll_gap": "0s", "turn_time": "24h"},
			})
			for round := 1; round <= 2; round++ {
				if p.next().state().Phase == "picking" {
					p.next()
				}
				equal(t, "round", p.state().Round, round)
				p.rollRound()
				p.restart()
			}
			p.finished()
		})
	}
}

func TestARolledEventNeedsNobodyAfterItsStart(t *testing.T) {
	p := start(t).party("rolled", 6, `"games":1,"rounds":2,"goal":3,"turn_time":"5ms","partners":"chosen","tie":"high-die"`)
	states := p.follow(p.Watcher, "")
	p.next()
	states.until(func(s state) bool { return s.Phase == "finished" })
	p.finished()
}

func TestWhoMayRollTheServersDice(t *testing.T) {
	s := start(t)
	const roll = `{"type":"roll","table":1}`
	p := s.party("rolled", 4, `"turn_time":"24h","goal":100`).next()
	seats := p.table(1).Seats
	equal(t, "turn", p.table(1).Turn, seats[0])
	p.refuse(422, "malformed", p.token(seats[0]), `{"type":"roll","table":1,"dice":[1,1,1]}`)
	p.refuse(403, "not-yours", p.Host, roll)
	for _, id := range seats[1:] {
		holder := p.Players[slices.IndexFunc(p.Players, func(g guest) bool { return g.ID == seats[0] })]
		if detail := p.refuse(409, "not-your-turn", p.token(id), roll); !strings.Contains(detail, holder.Name) {
			t.Errorf("%q does not say that it is %s's turn", detail, holder.Name)
		}
	}
	equal(t, "entries", p.do(p.token(seats[0]), `{"type":"away"}`).added(), "away")
	got := p.do(p.token(seats[2]), roll).entries()[0]
	equal(t, "whose roll, and who pressed", [2]string{got.Player, got.By}, [2]string{seats[0], seats[2]})
	equal(t, "entries", p.do(p.token(seats[0]), `{"type":"back"}`).added(), "back")

	untimed := s.party("rolled", 4, "").next()
	equal(t, "who pressed", untimed.do(untimed.Host, roll).entries()[0].By, "host")
}

func TestTheServerThrowsItsOwnTiebreak(t *testing.T) {
	p := start(t).party("rolled", 4, `"games":2,"rounds":1,"tie":"high-die"`).next()
	equal(t, "a tiebreak follows the bell", strings.HasPrefix(p.do(p.Host, `{"type":"bell"}`).added(), "bell tiebreak"), true)
	equal(t, "phase", p.state().Phase, "between")
}

func TestATypedEvent(t *testing.T) {
	p := start(t).party("typed", 8, `"games":1,"rounds":2,"tie":"high-die","after_bell":"stop"`).next()
	head, second := p.table(1).Seats, p.table(2).Seats
	p.do(p.token(head[0]), `{"type":"roll","table":1,"dice":[1,1,4]}`)
	p.do(p.token(head[0]), `{"type":"roll","table":1,"dice":[2,3,4]}`)
	equal(t, "turn", p.table(1).Turn, head[1])
	p.do(p.token(head[3]), `{"type":"undo","table":1}`)
	equal(t, "turn after the undo", p.table(1).Turn, head[0])
	equal(t, "who pressed", p.do(p.Host, `{"type":"roll","table":1,"dice":[1,1,1]}`).entries()[0].By, "host")

	got := p.table(1)
	equal(t, "table 1", got, table{Table: 1, Version: got.Version, Seats: head, Points: [2]int{23, 0}, Done: true})
	equal(t, "a done table's turn is null", strings.Contains(p.get("?table=1"), `"turn":null`), true)
	p.refuse(409, "table-done", p.token(head[0]), `{"type":"roll","table":1,"dice":[1,1,1]}`)
	p.do(p.token(second[2]), `{"type":"tiebreak","table":2,"dice":[2,5]}`)
	equal(t, "phase", p.state().Phase, "between")
	equal(t, "awards before the end", len(p.results().Awards), 0)

	equal(t, "target", p.next().state().Target, 2)
	p.do(p.Host, `{"type":"roll","table":1,"dice":[2,3,4]}`)
	p.do(p.Host, `{"type":"roll","table":2,"dice":[5,5,5]}`)
	p.do(p.Host, `{"type":"bell"}`)
	r := p.finished()
	equal(t, "bear", r.Bear, head[0])
	equal(t, "first award", r.Awards[0], award{For: "buncos", Player: head[0]})
}

func TestATalliedEvent(t *testing.T) {
	p := start(t).party("tallied", 8, `"games":1,"rounds":2`).next()
	equal(t, "turn", p.table(1).Turn, "")
	p.refuse(403, "not-yours", p.token("p1"), `{"type":"swap","round":1,"players":["p1","p5"]}`)
	p.do(p.token("p1"), `{"type":"swap","round":1,"players":["p1","p2"]}`)
	p.do(p.Host, `{"type":"swap","round":1,"players":["p1","p5"]}`)
	equal(t, "p1 sits at table 2", slices.Contains(new(p.table(2).Seats)[:], "p1"), true)

	for range 2 {
		p.do(p.token("p2"), `{"type":"sheet","round":1,"table":1,"points":[21,4],"buncos":["p2"],"triples":["p3"],"final":true}`)
	}
	equal(t, "Bea's Buncos", p.results().Players[1].Buncos, 1)
	p.refuse(409, "bad-sheet", p.Host, `{"type":"sheet","round":1,"table":2,"points":[5,5],"final":true}`)
	p.do(p.Host, `{"type":"sheet","round":1,"table":2,"points":[5,5],"final":true,"winner":1}`)

	p.next()
	const correction = `{"type":"sheet","round":1,"table":1,"points":[21,9],"buncos":["p2"],"final":true}`
	p.refuse(403, "not-yours", p.token("p2"), correction)
	p.do(p.Host, correction)
	p.do(p.Host, `{"type":"bell"}`)
	p.do(p.Host, `{"type":"bear","player":"p7"}`)
	for table := 1; table <= 2; table++ {
		p.do(p.Host, `{"type":"sheet","round":2,"table":%d,"points":[10,0],"final":true}`, table)
	}
	r, points := p.finished(), 0
	for _, s := range r.Players {
		points += s.Points
	}
	equal(t, "everyone's points", points, 2*(21+9+5+5+10+10))
	equal(t, "bear", r.Bear, "p7")
}

func TestACardsEvent(t *testing.T) {
	p := start(t).party("cards", 4, `"games":1,"rounds":2`)
	equal(t, "entries before play", p.do(p.Host, `{"type":"prizes","prizes":[{"for":"points","amounts":[10,5]}]}`).body, `{"entries":[]}`+"\n")
	p.restart()
	s := p.next().next().state()
	equal(t, "phase", s.Phase, "playing")
	equal(t, "round and target", [2]int{s.Round, s.Target}, [2]int{2, 2})
	p.do(p.Host, `{"type":"bell"}`)
	p.do(p.Host, `{"type":"bear","player":"p4"}`)
	p.do(p.Host, `{"type":"end"}`)
	for i, points := range []int{30, 30, 8, 9} {
		p.do(p.Host, `{"type":"card","player":"p%d","game":1,"points":%d,"wins":1,"losses":1}`, i+1, points)
	}
	wantAwards := func(want ...award) {
		t.Helper()
		if got := p.finished().Awards; !slices.Equal(got, want) {
			t.Errorf("awards: got %v, want %v", got, want)
		}
	}
	wantAwards(award{"points", "p1", 7.5}, award{"points", "p2", 7.5})
	p.do(p.Host, `{"type":"rolloff","for":"points","order":["p2","p1"]}`)
	wantAwards(award{"points", "p2", 10}, award{"points", "p1", 5})
	p.do(p.Host, `{"type":"prizes","prizes":[{"for":"bear","amounts":[3]}]}`)
	wantAwards(award{"bear", "p4", 3})
}

func TestPickingPartners(t *testing.T) {
	p := start(t).party("tallied", 8, `"partners":"chosen"`).next()
	s := p.state()
	equal(t, "phase", s.Phase, "picking")
	equal(t, "the coming round", s.Round, 1)
	for _, token := range []string{p.Host, p.Watcher, p.add("Mo").Token} {
		p.refuse(403, "not-yours", token, `{"type":"pick","partner":"p2"}`)
	}
	p.refuse(409, "wrong-seats", p.token("p1"), `{"type":"pick","partner":"p5"}`)
	p.do(p.token("p1"), `{"type":"pick","partner":"p2","version":%d}`, s.Tables[0].Version)
	p.refuse(409, "picked", p.token("p3"), `{"type":"pick","partner":"p1"}`)

	equal(t, "phase", p.next().state().Phase, "playing")
	seats := p.table(1).Seats
	equal(t, "Ann's partner", seats[(slices.Index(seats[:], "p1")+2)%4], "p2")
}

func TestComingAndGoing(t *testing.T) {
	p := start(t).party("typed", 4, "")
	mo := p.add("Mo")
	equal(t, "entries", p.do(p.token("p2"), `{"type":"remove-player","player":"p2"}`).added(), "")
	p.call("GET", p.path(""), p.token("p2"), "").is(200)
	p.do(p.Host, `{"type":"remove-player","player":"p2"}`)
	p.call("GET", p.path(""), p.token("p2"), "").refused(401, "no-token")
	equal(t, "entries", p.do(mo.Token, `{"type":"rename","player":%q,"name":"Maureen"}`, mo.ID).added(), "")
	equal(t, "tables", len(p.next().state().Tables), 1)
	p.refuse(409, "started", p.Host, `{"type":"remove-player","player":"p1"}`)
	equal(t, "entries", p.do(p.Host, `{"type":"rename","player":"p1","name":"Annie"}`).added(), "player")

	late := p.add("Nell")
	equal(t, "the record knows who is waiting", strings.Contains(p.get("/record"), "Nell"), false)
	seats := p.table(1).Seats
	equal(t, "entries", p.do(p.Host, `{"type":"replace","player":%q,"with":%q}`, seats[0], late.ID).added(), "player replace")
	p.refuse(403, "not-yours", p.token(seats[0]), `{"type":"roll","table":1,"dice":[2,3,4]}`)
	p.do(late.Token, `{"type":"roll","table":1,"dice":[2,3,4]}`)

	ghost := p.do(p.Host, `{"type":"replace","player":%q}`, seats[1]).entries()[1].With
	equal(t, "turn", p.table(1).Turn, ghost)
	equal(t, "whose roll", p.do(p.token(seats[3]), `{"type":"roll","table":1,"dice":[2,3,4]}`).entries()[0].Player, ghost)
	var names []string
	for _, s := range p.results().Players {
		names = append(names, s.Name)
	}
	equal(t, "who has a card", strings.Join(names, " "), "Annie Cy Di Maureen Nell")
}

func TestPauseAndResume(t *testing.T) {
	p := start(t).party("rolled", 4, `"turn_time":"24h"`).next()
	p.do(p.Host, `{"type":"pause"}`)
	p.refuse(409, "paused", p.Host, `{"type":"pause"}`)
	p.restart()
	equal(t, "paused", p.state().Paused, true)
	p.do(p.Host, `{"type":"resume"}`)
	equal(t, "paused", p.state().Paused, false)
}
