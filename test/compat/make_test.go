package compat

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/event/pot"
	"bunco/internal/event/potluck"
	"bunco/internal/live"
	"bunco/internal/store"
)

var folderToMake = flag.String("make", "", "make this new folder in testdata, as this release stores things")

func TestMake(t *testing.T) {
	if *folderToMake == "" {
		t.Skip("it runs only with -make")
	}
	folder := filepath.Join("testdata", *folderToMake)
	if _, err := os.Stat(folder); err == nil {
		t.Fatalf("%s is there already, and is left as it is", folder)
	}
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(madeAt))
		data, draft := t.TempDir(), t.TempDir()
		c := openClub(t, data)
		defer c.close()
		nights := map[string]*night{
			"planned": c.planned(), "hall": c.hall(), "rolled": c.rolled(), "typed": c.typed(), "cards": c.cards(), "by-post": c.byPost(),
			"mended": c.mended(), "forum": c.forum(), "fundraiser": c.fundraiser(),
		}
		used := map[record.Type]bool{}
		for name, n := range nights {
			n.keep(filepath.Join(draft, name))
			c.must(record.Read(bytes.NewReader(n.record()), func(e record.Entry) error {
				used[e.Fact.Type()] = true
				return nil
			}))
		}
		for _, fact := range record.Facts() {
			if !used[fact.Type()] {
				t.Fatalf("no record has a %s entry", fact.Type())
			}
		}
		c.keepDivas(draft)
		_, err := store.Backup(t.Context(), data, filepath.Join(draft, store.FileName))
		c.must(err)
		c.must(os.CopyFS(folder, os.DirFS(draft)))
	})
}

// keep writes what is expected of an event, its record, and its file if it can move.
func (n *night) keep(stem string) {
	text, err := json.Marshal(expected{n.keys, n.describe(), n.describeContacts()}, json.Deterministic(true), jsontext.WithIndent(" "))
	n.must(err)
	n.must(os.WriteFile(stem+".json", append(text, '\n'), 0o600))
	if played := n.record(); len(played) > 0 {
		n.must(os.WriteFile(stem+".jsonl", played, 0o600))
	}
	if packed, err := n.event.Pack(n.as(host)); err == nil {
		var file bytes.Buffer
		n.must(packed.Write(n.Context(), &file))
		n.must(os.WriteFile(stem+".bunco", file.Bytes(), 0o600))
	}
}

func (c *club) create(title string, kind rules.Dice, preset rules.Rules, settings, players string) *night {
	house, err := preset.With([]byte(`{"seating":"signup",` + settings + "}"))
	c.must(err)
	made, err := c.service.Create(event.Plan{Title: title, Dice: kind, Rules: house, Players: strings.Fields(players)})
	c.must(err)
	n := &night{c, keys{
		ID: made.Event.ID, JoinCode: made.JoinCode, Recovery: made.Host.Token.RecoveryCode(),
		Tokens: map[string]access.Token{host: made.Host.Token}, Proofs: map[record.ID]access.Token{},
	}, made.Event}
	n.admit(made.Players)
	n.read(func(v live.View) {
		n.PadCode = v.SharedKey.PadCode(1)
		for _, who := range []access.Identity{{Role: access.Watcher}, {Role: access.Screen}, access.AsPad(1)} {
			n.Tokens[who.Key()] = v.SharedKey.Token(who)
		}
	})
	return n
}

func (n *night) admit(players []event.Joined) {
	for _, p := range players {
		n.Tokens[access.AsPlayer(p.ID).Key()] = p.Token
	}
}

func (n *night) setPot() {
	n.do(host, event.SetPot{Plan: pot.Plan{
		BuyIn: 5_350_000, Kept: pot.Worth{Percent: 15 * rules.One}, KeptFor: "the food bank",
		Prizes: []pot.Prize{
			{For: rules.MostPoints, Name: "Top score", Places: []pot.Worth{{Percent: 50 * rules.One}, {Amount: 2 * rules.One}}, Then: []rules.Feat{rules.MostWins}},
			{For: rules.Draw, Name: "A candle", Places: []pot.Worth{{Amount: rules.One}}},
		},
	}}, event.MarkPaid{Player: "p2", On: true})
}

// planned has every kind of reply, and has not started.
func (c *club) planned() *night {
	n := c.create("Harvest supper", rules.Tallied, rules.Hall(), `"games":1,"rounds":2`, "")
	when := invitation.Typed{Day: "2000-11-14", Time: "19:00", Zone: "America/Toronto", Where: "St Mary’s hall", Note: "Bring a fork.\nAnd a friend."}
	n.do(host, event.SetInvitation{Title: "Harvest supper", Typed: when, Capacity: 4}, event.SetWanted{Wanted: potluck.Wanted{{Name: "mains", Count: 2}}})
	for _, reply := range []event.Reply{
		{Email: "ann@example.org", People: []event.Replier{{Name: "Ann", Relation: "member"}, {Name: "Bob", Relation: "spouse", OnlyEating: true}}},
		{People: []event.Replier{{Name: "Zoë"}, {Name: "李娜", Relation: "friend"}}},
		{People: []event.Replier{{Name: "Ann"}}},
		{Answer: guests.Maybe, People: []event.Replier{{Name: "Cy"}}},
		{Answer: guests.No, People: []event.Replier{{Name: "Di"}}},
	} {
		result, err := n.event.Do(event.Visitor, "", event.FirstReply{Reply: reply, Namesake: event.SomeoneElse})
		c.must(err)
		n.admit(append(result.Party, *result.Player))
	}
	n.do(host, event.Import{Reply: guests.Invited, People: []guests.Listed{{Name: "Eve", Email: "eve@example.org", Dish: "Rolls"}}})
	n.do("player:p2", event.Bring{Player: "p2", Dish: potluck.Dish{Name: "Nut roast", Course: "mains", Diets: []potluck.Diet{"vegan", "contains nuts"}, Note: "Needs the oven"}})
	n.setPot()
	return n
}

// hall is in its second round, with one table in.
func (c *club) hall() *night {
	n := c.create("Hall night", rules.Tallied, rules.Hall(), `"games":1,"rounds":3,"bear":"bunco"`, "Ann Bea Cy Di Eve Flo Gus")
	n.do(host, event.UseCheckIn{On: true})
	for _, id := range []record.ID{"p1", "p2", "p3", "p4", "p5", "p6", "p7"} {
		n.do(host, event.CheckIn{Player: id, On: true})
	}
	n.setPot()
	n.do(host, game.NextRound{Target: 4}, game.Swap{Swap: record.Swap{Round: 1, Players: [2]record.ID{"p1", "p2"}}})
	bunco := final(1, 1, 23, 9)
	bunco.Buncos, bunco.Triples = []record.ID{"p2"}, []record.ID{"p1"}
	n.do("pad:1", game.Ring{Round: 1, Table: 1}, bunco)
	n.do(host, final(1, 2, 5, 12), game.NextRound{Target: 2})
	answer, err := n.event.Do(n.as(host), repeatKey, repeated)
	c.must(err)
	n.admit([]event.Joined{*answer.Player})
	n.do(host, game.Replace{Player: "ghost1", With: answer.Player.ID}, game.Bear{Bear: record.Bear{Player: "p5"}},
		event.MarkPaid{Player: "p1", On: true}, game.Rename{Player: "p3", Name: "Cyril"},
		final(2, 1, 21, 20), game.Sheet{Sheet: record.Sheet{Round: 2, Table: 2, Points: [2]int{7, 3}}})
	return n
}

func (c *club) rolled() *night {
	n := c.create("Online", rules.Rolled, rules.Classic(), `"games":1,"rounds":2,"goal":5,"turn_time":"0s","roll_gap":"0s"`, "Ann Bea Cy Di")
	n.playToTheEnd()
	return n
}

// typed has a tie at the bell, and a roll-off for the prize.
func (c *club) typed() *night {
	n := c.create("On a call", rules.Typed, rules.Hall(), `"games":1,"rounds":1,"tie":"high-die"`, "Ann Bea Cy Di")
	roll := func(faces ...dice.Face) game.Roll { return game.Roll{Table: 1, Dice: (*[3]dice.Face)(faces)} }
	n.do(host, game.NextRound{Target: 4}, roll(4, 4, 1), game.Undo{Undo: record.Undo{Table: 1}},
		roll(4, 2, 1), roll(1, 2, 3), roll(4, 5, 6), roll(1, 2, 3), event.Say{Table: 1, Text: "Time!"},
		game.Bell{}, game.Tiebreak{Tiebreak: record.Tiebreak{Table: 1, Dice: [2]dice.Face{6, 1}}},
		game.Rolloff{Rolloff: record.Rolloff{For: rules.MostPoints, Order: []record.ID{"p3", "p1", "p4", "p2"}}})
	return n
}

func (c *club) cards() *night {
	n := c.create("Paper cards", rules.Cards, rules.Hall(), `"games":1,"rounds":2`, "Ann Bea Cy Di")
	n.setPot()
	n.do(host, game.NextRound{}, game.NextRound{})
	for i, id := range []record.ID{"p1", "p2", "p3", "p4"} {
		n.do(host, game.Card{Card: record.Card{Player: id, Game: 1, Totals: record.Totals{Points: 30 + i, Wins: 1, Losses: 1, Buncos: i % 2}}})
	}
	n.do(host, game.End{}, game.Give{Name: "A candle"}, event.Ceremony{Step: 2})
	return n
}

// byPost is in play, with messages, a missed turn, mail due and its clock running.
func (c *club) byPost() *night {
	n := c.create("By post", rules.Rolled, rules.Forum(), `"rounds":2,"turn_time":"2h"`, "Ann Bea Cy Di")
	for _, id := range []record.ID{"p1", "p2", "p3", "p4"} {
		n.do(access.AsPlayer(id).Key(), event.Subscribe{Email: string(id) + "@example.org", Zone: "Europe/London"})
		n.read(func(v live.View) { n.Proofs[id] = v.MailProof(v.Guests.Get(id)) })
		if id != "p4" {
			_, err := n.event.Do(event.Visitor, "", event.SetMail{Player: id, Proof: n.Proofs[id], On: true})
			c.must(err)
		}
	}
	n.do(host, game.NextRound{})
	n.do("player:p1", game.Pick{Partner: "p2"}, event.Say{Table: 1, Text: "Good luck,\neveryone!"}, event.Say{Table: 1, Text: "Oops"})
	n.do(host, event.RemoveMessage{Message: 2}, event.Say{Table: 1, Text: "Play nicely."}, game.Pause{}, game.Resume{})
	time.Sleep(2*time.Hour + time.Minute)
	synctest.Wait()
	n.do("player:p3", game.Away{Until: madeAt.Add(48 * time.Hour)}, game.Back{})
	return n
}
