package simulation

import (
	"fmt"
	"reflect"
	"testing/synctest"
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
)

// A league is one club, whose people send one request at a time.
type league struct {
	*world
	books
	post      *postOffice
	id        club.ID
	organiser club.Caller
	troubled  []*troubles // the club's, and each night's
	addresses map[club.PersonID]string
	keys      int
	answered  []func() error // each sends a request again
}

const leagueRounds = 12

func (w *world) newLeague(post *postOffice) *league {
	house, err := rules.Classic().With([]byte(`{"games":2,"rounds":6}`))
	w.must(err)
	prizes := []pot.Prize{{For: rules.MostWins, Places: []pot.Worth{{Percent: 100 * rules.One}}}}
	made, err := w.service.CreateClub(w.Context(), club.Plan{
		Name: "Dice Divas", Members: []string{"Ann", "Bea", "Cy", "Di", "Émile"},
		Pattern: event.Pattern{Dice: rules.Cards, Rules: house, Pot: pot.Plan{BuyIn: buyIn, Kept: pot.Worth{Percent: 20 * rules.One}, Prizes: prizes}},
		Usual:   club.Usual{Week: 2, Weekday: "thursday", Time: "19:00", Zone: "Europe/London"},
	})
	w.must(err)
	l := &league{world: w, post: post, id: made.ID, organiser: made.Identify(made.Organiser)[0], addresses: map[club.PersonID]string{}}
	for _, p := range made.People {
		l.people = append(l.people, p.ID)
	}
	l.trouble(l.id)
	return l
}

func (l *league) trouble(id access.EventID) {
	tr := &troubles{seen: tally{}}
	l.troubles.Store(id, tr)
	l.troubled = append(l.troubled, tr)
}

func (l *league) playOut() string {
	for _, id := range []club.NightID{"2000-01", "2000-02"} {
		l.playNight(id)
	}
	l.restart(time.Hour)
	l.checkSums()
	for _, tr := range l.troubled {
		tr.addTo(l.seen)
	}
	return fmt.Sprint(l.addUp())
}

// stored reads past the service and the faults.
func (l *league) stored() *club.State {
	c, err := l.db.Club(l.Context(), l.id)
	l.must(err)
	return club.Load(c.Details, c.Nights, l.now())
}

// checkSums wants the books' sums on disk, and from the service whenever it can answer.
func (l *league) checkSums() {
	l.Helper()
	states := []*club.State{l.stored()}
	if shown, err := l.service.Club(l.Context(), l.id); !unavailable(err) {
		l.must(err)
		states = append(states, shown)
	}
	for _, state := range states {
		if got, want := sumsOf(state), l.addUp(); !reflect.DeepEqual(got, want) {
			l.Fatalf("the club has\n%+v\nand its books\n%+v", got, want)
		}
		for _, n := range l.nights {
			for _, place := range state.ListOf(state.Night(n.id)).Members {
				if want, replied := n.replies[place.ID]; replied && place.Reply != want || !replied && place.Reply != "invited" {
					l.Fatalf("for %s the club has the reply %q from %s, and its books %v", n.id, place.Reply, place.ID, n.replies)
				}
			}
		}
	}
	l.seen["sums compared"]++
}

// attempt sends a request until its sender knows what became of it, and reports whether it counted.
// Told for sure that it did not, she may give up. Whatever else the world does comes first.
func (l *league) attempt(kind record.Type, send func(key string) error) (counted bool) {
	l.Helper()
	l.meanwhile()
	l.keys++
	key := fmt.Sprintf("%0*d", access.TokenLength, l.keys)
	for tries, unsure := 0, false; ; tries++ {
		err := send(key)
		l.pass(time.Second)
		switch unsure = unsure || refusal.MaybeSaved.Is(err); {
		case err == nil:
			l.seen["done: "+string(kind)]++
			l.answered = append(l.answered, func() error { return send(key) })
			return true
		case !unavailable(err) || tries == 100:
			l.Fatalf("%s was refused: %v", kind, err)
		case !unsure && l.oneIn(2):
			l.seen["given up: "+string(kind)]++
			return false
		case l.oneIn(10):
			l.restart(l.upTo(time.Minute))
		}
		l.seen["request: tried again"]++
	}
}

// meanwhile comes between two requests, when the books are up to date.
func (l *league) meanwhile() {
	l.Helper()
	if l.oneIn(4) && len(l.answered) > 0 { // its answer was lost, perhaps long ago
		l.seen["request: repeated"]++
		if err := oneOf(l.world, l.answered...)(); !unavailable(err) {
			l.must(err)
		}
		synctest.Wait()
	}
	l.checkSums()
	if l.oneIn(20) {
		l.restart(l.upTo(time.Hour))
	}
	if l.oneIn(3) {
		l.plantFaults(oneOf(l.world, l.troubled[0], l.troubled[len(l.troubled)-1], oneOf(l.world, l.troubled...)))
	}
	if l.oneIn(8) {
		l.carryPost()
	}
}

// ask sends the club a command. A repeat must get the first answer.
func (l *league) ask(by club.Caller, c club.Command) (first club.Result, counted bool) {
	l.Helper()
	counted = l.attempt(c.Type(), func(key string) error {
		got, err := l.service.DoInClub(l.Context(), l.id, by, key, c)
		switch {
		case err != nil:
		case !counted:
			first = got
		case difference(got, first) != "":
			l.Fatalf("%+v was answered %+v, and then %+v", c, first, got)
		}
		return err
	})
	return first, counted
}

// tell sends a command to a night's event, with the token that the club gives someone for it.
func (l *league) tell(n *night, from club.Caller, c event.Command) bool {
	l.Helper()
	state := l.stored()
	id, tokens := state.EventID(state.Night(n.id)), state.NightTokens(from, state.Night(n.id))
	return l.attempt(c.Type(), func(key string) error {
		e, err := l.service.Event(id)
		callers := []event.Caller{event.Visitor}
		if err == nil && from.Role != "" {
			callers, err = e.Identify(tokens[len(tokens)-1])
		}
		if err == nil {
			_, err = e.Do(callers[0], key, c)
		}
		return err
	})
}

// insist sends a new request each time that one is given up.
func insist(send func() bool) {
	for counted := false; !counted; {
		counted = send()
	}
}

func (l *league) member(id club.PersonID) club.Caller {
	state := l.stored()
	return state.Identify(state.TokenOf(id))[0]
}
