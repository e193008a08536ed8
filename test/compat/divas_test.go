package compat

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	clubs "bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/pot"
	"bunco/internal/store"
)

// A keptClub is NAME.club. Its file is NAME.zip, and it is in the folder's database.
type keptClub struct {
	ID     clubs.ID       `json:"id"`
	Tokens []access.Token `json:"tokens"` // the organiser's, her way back in, and a member's
	Feed   access.Token   `json:"feed"`
	Club   fields         `json:"club"`
}

// describeClub names each field itself, as describe does.
func describeClub(s *clubs.State) fields {
	var people, nights, standings, kitty []any
	for _, p := range s.People {
		people = append(people, fmt.Sprintf("%s %s, %s, %s, %s, now %s, owes %s", p.ID, p.Name, p.Status, p.Phone, p.Place, s.Resolve(p.ID), s.Money(s.Kitty().Owes[p.ID])))
	}
	for i := range s.Nights {
		n := &s.Nights[i]
		nights = append(nights, fmt.Sprintf("%s at %s, skipped %t, season %d, %d coming", n.When(), s.PlaceOf(n), n.Skipped, n.Season, len(s.ListOf(n).Who(guests.Yes))))
	}
	for season := range len(s.Seasons) + 1 {
		for _, p := range s.Standings(season) {
			standings = append(standings, fmt.Sprint(s.SeasonName(season), p.Person, p.Nights, p.Points, p.Wins, p.Losses, p.Buncos, p.Won))
		}
	}
	for _, l := range s.Kitty().Lines {
		kitty = append(kitty, fmt.Sprint(l.Day, " ", l.Kind, " ", s.Money(l.Amount)))
	}
	return fields{"name": s.Name, "usual": s.Usual.Words(), "buy-in": s.Pattern.Pot.BuyIn, "people": people, "nights": nights, "standings": standings, "kitty": kitty}
}

// keepDivas makes a club with a season that is over, a night that was played here, and replies to the next.
func (c *club) keepDivas(folder string) {
	house := rules.Classic()
	made, err := c.service.CreateClub(c.Context(), clubs.Plan{
		Name: "Dice Divas", Members: strings.Fields("Ann Bea Cy Di Anne"), Usual: clubs.Usual{Week: 2, Weekday: "thursday", Time: "19:00", Zone: "America/Toronto"},
		Pattern: event.Pattern{Dice: rules.Tallied, Rules: house, Pot: pot.Plan{BuyIn: 5 * rules.One}.Split(house.Prizes)},
	})
	c.must(err)
	do := func(commands ...clubs.Command) (state *clubs.State) {
		for _, command := range commands {
			_, err := c.service.DoInClub(c.Context(), made.ID, made.Identify(made.Organiser)[0], "", command)
			c.must(err)
		}
		state, err = c.service.Club(c.Context(), made.ID)
		c.must(err)
		return state
	}
	state := do(clubs.Merge{Person: "m1", With: "m5"}, clubs.SetPerson{Person: "m2", Phone: new("555 0101"), Place: new("2 Oak Road")},
		clubs.TypeNight{Day: "1999-12-09", Scores: []clubs.Score{{Person: "m5", Totals: record.Totals{Wins: 14}, Won: 12 * rules.One, Bear: true}}}, clubs.NewSeason{},
		clubs.AddEntry{Kind: clubs.Dues, Amount: 10 * rules.One}, clubs.AddEntry{Kind: clubs.Cost, Amount: 8 * rules.One, Note: "New dice"},
		clubs.OpenNight{Night: "2000-03", Coming: []clubs.PersonID{"m1", "m2", "m3", "m4"}})
	first := state.Night("2000-03")
	n := &night{club: c, keys: keys{Tokens: map[string]access.Token{host: state.NightTokens(made.Identify(made.Organiser)[0], first)[0]}}}
	n.event, err = c.service.Event(state.EventID(first))
	c.must(err)
	n.do(host, event.MarkPaid{Player: "p1", On: true}, event.MarkPaid{Player: "p2", On: true})
	n.playToTheEnd()
	state = do(clubs.NameSub{Night: "2000-04", Person: "m3", Name: "Pat"}, clubs.Skip{Night: "2000-07", On: true})

	tokens := []access.Token{made.Organiser, access.Token(made.Organiser.RecoveryCode()), state.TokenOf("m2")}
	text, err := json.Marshal(keptClub{made.ID, tokens, state.FeedToken(state.Identify(tokens[2])[0]), describeClub(state)}, json.Deterministic(true), jsontext.WithIndent(" "))
	c.must(err)
	c.must(os.WriteFile(filepath.Join(folder, "divas.club"), append(text, '\n'), 0o600))
	var file bytes.Buffer
	c.must(c.service.WriteClubFile(c.Context(), made.ID, &file))
	c.must(os.WriteFile(filepath.Join(folder, "divas.zip"), file.Bytes(), 0o600))
}

func TestEveryKeptClubOpensFromItsDatabaseAndItsFile(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join("testdata", "*", "*.club"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no club is kept (%v)", err)
	}
	for _, path := range paths {
		synctest.Test(t, func(t *testing.T) {
			time.Sleep(time.Until(openedAt))
			dir := t.TempDir()
			if _, err := store.Restore(t.Context(), dir, filepath.Join(filepath.Dir(path), store.FileName)); err != nil {
				t.Fatal(err)
			}
			c := openClub(t, dir)
			defer c.close()
			var k keptClub
			text, err := os.ReadFile(path)
			c.must(cmp.Or(err, json.Unmarshal(text, &k)))
			file, err := os.ReadFile(strings.TrimSuffix(path, ".club") + ".zip")
			c.must(err)
			moved, _, err := c.service.OpenClubFile(t.Context(), file)
			c.must(err)
			for _, id := range []clubs.ID{moved, k.ID} {
				state, err := c.service.Club(t.Context(), id)
				c.must(err)
				wantAll(t, path, describeClub(state), k.Club)
				for _, token := range k.Tokens {
					if opens := len(state.Identify(token)) > 0; opens != (id == k.ID) {
						t.Errorf("%s: a kept link opens %s: %v", path, id, opens)
					}
				}
				if _, opens := state.FeedReader(k.Feed); opens != (id == k.ID) {
					t.Errorf("%s: the kept calendar opens %s: %v", path, id, opens)
				}
			}
		})
	}
}
