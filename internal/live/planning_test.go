package live_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/event/pot"
	"bunco/internal/event/potluck"
	"bunco/internal/format/roster"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

func TestOneOfThoseRacingForTheLastDessertGetsIt(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.do(r.Host, event.SetWanted{Wanted: potluck.Wanted{{Name: "desserts", Count: 1}}})
		bring := func(p event.Joined) error {
			return r.try(caller(p), event.Bring{Player: p.ID, Dish: potluck.Dish{Name: "Pie", Course: "desserts"}})
		}
		errs := make([]error, len(r.Players))
		var racers sync.WaitGroup
		for i, p := range r.Players {
			racers.Go(func() { errs[i] = bring(p) })
		}
		racers.Wait()
		won := slices.Index(errs, nil)
		for _, err := range slices.Delete(errs, won, won+1) {
			r.refused(refusal.Full, err)
		}
		winner, other := r.Players[won], r.Players[(won+1)%4]
		r.must(bring(winner)) // the same form again
		drop := event.Unbring{Player: winner.ID, Name: "Pie"}
		r.refused(refusal.NotYours, r.try(caller(other), drop))
		r.do(caller(winner), drop)
		r.refused(refusal.Stale, r.try(caller(winner), drop))
		r.must(bring(other))
	})
}

func TestImportingTwiceAddsNobodyTwice(t *testing.T) {
	inRoom(t, "", func(r *room) {
		list := []roster.Person{{Name: "ann"}, {Name: "Ed", Email: "home@example.org"}, {Name: "Flo", Email: "home@example.org"}}
		r.refused(refusal.Malformed, r.try(r.Host, event.Import{People: append(slices.Clone(list), roster.Person{Name: "Gus", Email: "gus"})}))
		r.wantList("Ann Bea Cy Di")
		for range 2 {
			r.do(r.Host, event.Import{People: list, Reply: guests.Invited})
			r.wantList("Ann Bea Cy Di Ed:invited Flo:invited")
		}
	})
}

func TestOnlyThosePresentAreSeatedAndALateYesBumpsNobody(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.invite(2)
		maybe, couple := r.reply(guests.Maybe, "Ann"), r.reply(guests.Yes, "Bea Cy")
		r.do(r.Host, event.UseCheckIn{On: true})
		r.do(r.Host, event.CheckIn{Player: maybe[0].ID, Present: true})
		r.wantList("Ann Bea Cy")
		r.do(r.Host, event.CheckIn{Player: couple[0].ID, Present: true})
		r.do(r.Host, event.AddPlayer{Name: "Di"})
		r.start()
		r.do(r.Host, event.CheckIn{Player: couple[1].ID, Present: true})
		var seated []string
		for _, p := range r.replay().Results().Players {
			seated = append(seated, p.Name)
		}
		if slices.Sort(seated); strings.Join(seated, " ") != "Ann Bea Di" {
			t.Errorf("%v are seated", seated)
		}
		r.read(func(v live.View) {
			if waiting := v.Waiting(); len(waiting) != 1 || waiting[0].Name != "Cy" {
				t.Errorf("%v wait for a seat, want the latecomer", waiting)
			}
		})
	})
}

func TestRulesLockAtTheStartAndPrizesDoNot(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.do(r.Host, event.SetRules{Rules: rules.Hall()})
		r.start()
		r.refused(refusal.Started, r.try(r.Host, event.SetRules{Rules: rules.Forum()}))
		r.do(r.Host, event.SetPot{Plan: pot.Plan{Prizes: []pot.Prize{{For: rules.MostWins, Places: []pot.Worth{{Amount: rules.One}}}}}})
		want := rules.Hall()
		want.Prizes = rules.Prizes{{For: rules.MostWins, Amounts: []rules.Amount{rules.One}}}
		if got := r.replay().Rules; !reflect.DeepEqual(got, want) {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	})
}

func TestHostingAgainKeepsThePlanAndForgetsTheNight(t *testing.T) {
	inRoom(t, "", func(r *room) {
		ann, wanted := r.Players[0], potluck.Wanted{{Name: "mains", Count: 2}}
		r.do(r.Host, event.SetWanted{Wanted: wanted})
		r.do(r.Host, event.SetPot{Plan: pot.Plan{BuyIn: rules.One}})
		r.do(r.Host, event.MarkPaid{Player: ann.ID, Paid: true})
		r.do(r.Host, event.Bring{Player: ann.ID, Dish: potluck.Dish{Course: "mains"}})
		r.start()
		_, err := r.event().Again(caller(ann), "May", guests.Invited, "")
		r.refused(refusal.NotYours, err)
		house, oldHost := r.replay().Rules, r.Host
		r.Created, err = r.event().Again(r.Host, "May", guests.Invited, "")
		r.must(err)
		r.wantList("Ann:invited Bea:invited Cy:invited Di:invited")
		r.refused(refusal.NoToken, r.try(oldHost, event.Delete{}))
		r.read(func(v live.View) {
			if !reflect.DeepEqual(v.Game.Rules, house) || !slices.Equal(v.Wanted, wanted) || v.Pot.BuyIn != rules.One {
				t.Errorf("the plan is %+v, %v, %+v", v.Game.Rules, v.Wanted, v.Pot)
			}
			if v.Game.Started() || v.Guests.Count().Paid > 0 || len(v.Guests.Offers()) > 0 {
				t.Errorf("last month is still there: %+v", v.Guests.All[0])
			}
		})
	})
}

func (r *room) wantOnDisk(want bool, texts ...string) {
	r.Helper()
	files, err := os.ReadDir(r.dir)
	r.must(err)
	var all []byte
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(r.dir, file.Name()))
		r.must(err)
		all = append(all, content...)
	}
	for _, text := range texts {
		if bytes.Contains(all, []byte(text)) != want {
			r.Errorf("%q is on disk: %t", text, !want)
		}
	}
}

func TestWhatIsDeletedIsGoneFromTheDisk(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.do(r.Host, event.SetInvitation{Title: "Quince night", Details: invitation.Invitation{Where: "9 Medlar Lane"}})
		for email, forget := range map[string]event.Command{"one@example.org": event.Forget{Player: "p1"}, "two@example.org": event.Subscribe{}} {
			a := again(guests.Yes, r.Players[0])
			a.Email = email
			r.do(caller(r.Players[0]), a)
			r.wantOnDisk(true, email)
			r.do(caller(r.Players[0]), forget)
			r.wantOnDisk(false, email)
		}
		_, err := r.event().Do(r.Host, "a key", event.AddPlayer{Name: "Zenobia"})
		r.must(err)
		r.start()
		known := []string{"Quince night", "Medlar", "Zenobia"}
		r.wantOnDisk(true, known...)
		r.do(r.Host, event.Delete{})
		r.wantOnDisk(false, known...)
		_, err = r.service.Event(r.Event.ID)
		r.refused(refusal.NotFound, err)
	})
}

func TestOnlyTheHostChangesAScoreOnceTheCeremonyHasBegun(t *testing.T) {
	inRoom(t, "", func(r *room) {
		party := r.oneRound("Ann Bea Cy Di")
		r.start()
		r.do(caller(party[0]), finalSheet(1, 21, 3))
		r.do(caller(party[0]), finalSheet(1, 21, 4))
		r.do(r.Host, event.Ceremony{Step: 1})
		r.refused(refusal.Finished, r.try(caller(party[0]), finalSheet(1, 21, 5)))
		r.refused(refusal.Finished, r.try(caller(party[0]), game.Swap{Swap: record.Swap{Round: 1, Players: [2]record.ID{party[0].ID, party[1].ID}}}))
		r.do(r.Host, finalSheet(1, 21, 5))
	})
}

func TestHostingAgainKeepsThoseWhoAreComingInTheirParties(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.reply(guests.Yes, "Mo Nan")
		var err error
		r.Created, err = r.event().Again(r.Host, "May", guests.Yes, "")
		r.must(err)
		if all := r.list(); len(all) != 6 || all[5].Name != "Nan" || all[5].BroughtBy != all[4].ID {
			t.Errorf("Nan is not with Mo: %+v", all)
		}
	})
}
