package live_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/notice"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

// key is long enough for a visitor.
const key = "0123456789abcdefghijklmn"

func (r *room) doWithKey(by event.Caller, key string, c event.Command) event.Result {
	r.Helper()
	result, err := r.event().Do(by, key, c)
	r.must(err)
	return result
}

// subscribe asks for mail, and confirms the address.
func (r *room) subscribe(who event.Joined, email string) {
	r.Helper()
	r.do(caller(who), event.Subscribe{Email: email})
	var proof access.Token
	r.read(func(v live.View) { proof = v.MailProof(v.Guests.Get(who.ID)) })
	r.do(event.Visitor, event.SetMail{Player: who.ID, Proof: proof, On: true})
}

func (r *room) head() store.Head {
	r.Helper()
	head, err := r.db.Latest(r.Context(), r.Event.ID)
	r.must(err)
	return head
}

func TestAKeyGivesTheSameTokensAfterARestart(t *testing.T) {
	for _, c := range []event.Command{
		event.Join{Name: "Ann", Namesake: event.SomeoneElse},
		event.FirstReply{Reply: event.Reply{Answer: guests.Yes, People: []event.Replier{{Name: "Mo"}, {Name: "Olly"}}}},
		event.AddPlayer{Name: "Mo"},
		event.NewLink{Player: "p1", Cancel: true},
	} {
		t.Run(string(c.Type()), func(t *testing.T) {
			inRoom(t, "", func(r *room) {
				by := r.Host
				if event.Lookup(c.Type()).Who.Has(access.Visitor) {
					by = event.Visitor
				}
				first := r.doWithKey(by, key, c)
				saved := r.head()
				r.restart(0)
				again := r.doWithKey(by, key, c)
				tokens := tokensOf(first)
				if len(tokens) == 0 || !slices.Equal(tokensOf(again), tokens) || !reflect.DeepEqual(again.Player, first.Player) || r.head() != saved {
					r.Errorf("got %v, then %v; saved again: %t", tokens, tokensOf(again), r.head() != saved)
				}
				for _, token := range tokens {
					r.identify(token)
					r.wantOnDisk(false, string(token))
				}
				r.wantOnDisk(by != event.Visitor, key)
			})
		})
	}
}

func tokensOf(r event.Result) (tokens []access.Token) {
	if r.Link != nil {
		tokens = append(tokens, r.Link.Token)
	}
	if r.Player != nil {
		tokens = append(tokens, r.Player.Token)
	}
	for _, member := range r.Party {
		tokens = append(tokens, member.Token)
	}
	return tokens
}

func TestAKeyMailsLinksOnceAcrossARestart(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.options = []live.Option{live.WithMail(make(chan struct{}, 1))}
		r.restart(0)
		r.subscribe(r.Players[0], "ann@example.org")
		ask := event.MailLinks{Email: "ann@example.org"}
		letter := func() event.Letter {
			to, _, err := r.db.NextLetter(r.Context())
			r.must(err)
			letters, _, err := r.db.Letters(r.Context(), to, time.Now())
			r.must(err)
			i := slices.IndexFunc(letters, func(l event.Letter) bool { return l.Kind == notice.Link })
			if i < 0 {
				r.Fatalf("no link is among %+v", letters)
			}
			return letters[i]
		}
		r.doWithKey(event.Visitor, key, ask)
		first := letter()
		r.restart(time.Hour) // long enough for asking again to be a new request
		if r.doWithKey(event.Visitor, key, ask); letter().About != first.About {
			r.Errorf("the same key replaced %+v with %+v", first, letter())
		}
		if r.doWithKey(event.Visitor, key+"2", ask); letter().About == first.About {
			r.Error("another key mailed nothing")
		}
	})
}

func TestAKeyIsForOneRequestAndARefusalDoesNotUseIt(t *testing.T) {
	inRoom(t, "", func(r *room) {
		_, err := r.Event.Do(event.Visitor, key, event.Join{Name: "Mo", Namesake: "perhaps"})
		r.refused(refusal.Malformed, err)
		r.doWithKey(event.Visitor, key, event.Join{Name: "Mo"})
		_, err = r.Event.Do(event.Visitor, key, event.Join{Name: "Nan"})
		r.refused(refusal.KeyReused, err)
	})
}
