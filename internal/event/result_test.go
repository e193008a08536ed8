package event_test

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
)

// These keys are long enough for a visitor.
const (
	key      = "0123456789abcdefghijklmn"
	otherKey = "nmlkjihgfedcba9876543210"
)

// repeat answers the request that had key again, from what would be stored of its first answer.
func (p *party) repeat(by event.Caller, first event.Result) event.Result {
	p.t.Helper()
	var stored event.Result
	p.must(json.Unmarshal(p.encode(first.Redacted()), &stored))
	tx := p.Begin(p.env)
	result := tx.Repeat(by, key, stored)
	p.save(tx)
	return result
}

func tokensOf(r event.Result) (tokens []access.Token) {
	if r.Link != nil {
		return []access.Token{r.Link.Token}
	}
	for _, j := range linked(r) {
		tokens = append(tokens, j.Token)
	}
	return tokens
}

// forEachTokenCommand runs a test on each command that answers with a token.
func forEachTokenCommand(t *testing.T, test func(t *testing.T, p *party, by event.Caller, c event.Command)) {
	for _, c := range []event.Command{
		event.Join{Name: "Mo"}, event.FirstReply{Reply: replyOf(guests.Yes, "Mo Flo Olly")}, event.AddPlayer{Name: "Mo"}, event.NewLink{Player: "p1"},
	} {
		t.Run(string(c.Type()), func(t *testing.T) {
			p := newParty(t, "")
			by := p.host
			if event.Lookup(c.Type()).Who.Has(access.Visitor) {
				by = event.Visitor
			}
			test(t, p, by, c)
		})
	}
}

func TestTheSameKeyGivesTheSameTokens(t *testing.T) {
	forEachTokenCommand(t, func(t *testing.T, p *party, by event.Caller, c event.Command) {
		first := p.doWithKey(by, key, c)
		p.reload()
		if second := p.repeat(by, first); !bytes.Equal(p.encode(second), p.encode(first)) {
			t.Errorf("got %s, then %s", p.encode(first), p.encode(second))
		}
		if !reflect.DeepEqual(p.last, event.Change{}) {
			t.Errorf("the repeat changed %+v", p.last)
		}
		p.wantWorks(true, tokensOf(first)...)
		if by == event.Visitor { // who would be asked whether they are the first
			for _, j := range linked(first) {
				p.do(p.host, event.RemovePlayer{Player: j.ID})
			}
		}
		if other := tokensOf(p.doWithKey(by, otherKey, c)); other[0] == tokensOf(first)[0] {
			t.Error("another key gives the same token")
		}
	})
}

func TestAReceiptHoldsNoTokenAndNotAVisitorsKey(t *testing.T) {
	forEachTokenCommand(t, func(t *testing.T, p *party, by event.Caller, c event.Command) {
		first := p.doWithKey(by, key, c)
		receipt := by.StoredKey(key) + string(p.encode(first.Redacted()))
		for _, token := range tokensOf(first) {
			if strings.Contains(receipt, string(token)) {
				t.Errorf("%s holds the token %s", receipt, token)
			}
		}
		if by == event.Visitor && strings.Contains(receipt, key) {
			t.Errorf("%s holds the key", receipt)
		}
		if by.StoredKey(key) == by.StoredKey(otherKey) {
			t.Error("two keys are stored as one")
		}
		p.wantWorks(false, tokensOf(first.Redacted())...)
		p.wantWorks(true, tokensOf(first)...)
	})
}

func TestARepeatDoesNotBringBackACancelledLink(t *testing.T) {
	forEachTokenCommand(t, func(t *testing.T, p *party, by event.Caller, c event.Command) {
		first := p.doWithKey(by, key, c)
		token := tokensOf(first)[0]
		p.do(p.host, event.NewLink{Player: p.identify(token).Player, Cancel: true})
		if second := p.repeat(by, first); !bytes.Equal(p.encode(second), p.encode(first)) {
			t.Errorf("got %s, then %s", p.encode(first), p.encode(second))
		}
		p.wantWorks(false, token)
	})
}

func TestARepeatedReplyLeavesOutACancelledLink(t *testing.T) {
	p := newParty(t, "")
	first := p.doWithKey(event.Visitor, key, event.FirstReply{Reply: replyOf(guests.Yes, "Mo Flo Olly")})
	p.do(p.host, event.NewLink{Player: first.Party[0].ID, Cancel: true})
	if got, want := linked(p.repeat(event.Visitor, first)), []event.Joined{*first.Player, first.Party[1]}; !slices.Equal(got, want) {
		t.Errorf("the second answer is %v, want %v", got, want)
	}
	p.wantWorks(false, first.Party[0].Token)
}

func TestACoHostsRepeatGivesAWorkingTokenUnlessTheGuestHasGone(t *testing.T) {
	p := newParty(t, "")
	cohost := p.identify(p.do(p.host, event.NewLink{}).Link.Token)
	first := p.doWithKey(p.host, key, event.AddPlayer{Name: "Mo"})
	if got := p.identify(p.repeat(cohost, first).Player.Token).Player; got != first.Player.ID {
		t.Errorf("the token is for %s, want %s", got, first.Player.ID)
	}
	p.do(p.host, event.RemovePlayer{Player: first.Player.ID})
	p.wantWorks(false, p.repeat(cohost, first).Player.Token)
}
