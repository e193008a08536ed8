package event_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/thread"
	"bunco/internal/refusal"
)

var evening = time.Date(2026, time.March, 6, 19, 0, 0, 0, time.UTC)

// tester is the part of testing.T that rapid.T has too.
type tester interface {
	Helper()
	Cleanup(func())
	Fatalf(format string, args ...any)
}

// A party is an event under test, with all that a store would have kept of it.
type party struct {
	*event.State
	t       tester
	env     event.Env
	host    event.Caller
	players []event.Joined
	last    event.Change

	// Rows are kept as JSON, so that they share no memory with the state.
	details  []byte
	guests   map[record.ID][]byte
	grants   map[access.Hash]access.Identity
	messages map[int]thread.Message
	lines    string
}

// create makes an event, which must end up the same as one loaded from its changes.
func create(t tester, plan event.Plan) *party {
	t.Helper()
	p := &party{t: t, guests: map[record.ID][]byte{}, grants: map[access.Hash]access.Identity{}, messages: map[int]thread.Message{}}
	token, draws := access.Token(plan.Title), 0
	p.env = event.Env{
		Now: evening, UpSince: evening, Mails: true, Longest: event.LongestRecord,
		NewToken: func() access.Token { token = token.Derive("next"); return token },
		IntN:     func(n int) int { draws++; return draws % n },
	}
	secrets := event.Secrets{Seed: dice.SeedFrom(1), SharedKey: access.SharedKey(p.env.NewToken()), MailKey: p.env.NewToken()}
	tx, tokens, err := event.New(plan, secrets, p.env.NewToken(), p.env)
	p.must(err)
	p.State, p.host, p.players = tx.State, tokens.Host, tokens.Players
	p.save(tx)
	t.Cleanup(p.reload)
	return p
}

// newParty is four people with the server's dice, before play starts.
// The goal is out of one roll's reach, so no test hangs on what the dice show.
func newParty(t tester, settings string) *party {
	t.Helper()
	house, err := rules.Classic().With([]byte(`{"goal":100,"bunco_points":3,"triple_points":1}`))
	if err == nil {
		house, err = house.With([]byte("{" + settings + "}"))
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return create(t, event.Plan{Title: "Friday", Dice: rules.Rolled, Rules: house, Players: strings.Fields("Ann Bea Cy Di")})
}

// newInvitation has real dice, and nobody on its list.
func newInvitation(t tester, capacity int) *party {
	p := create(t, event.Plan{Title: "Potluck", Dice: rules.Tallied, Rules: rules.Hall()})
	p.limit(capacity)
	return p
}

// newOneRound ends after a round, seated in sign-up order.
func newOneRound(t tester, people string) *party {
	house := rules.Hall()
	house.Games, house.Rounds, house.Seating = 1, 1, rules.Signup
	return create(t, event.Plan{Title: "Friday", Dice: rules.Tallied, Rules: house, Players: strings.Fields(people)})
}

func (p *party) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("%v", err)
	}
}

func (p *party) encode(v any) []byte {
	text, err := json.Marshal(v)
	p.must(err)
	return text
}

// save keeps a change, in the same order as the store.
func (p *party) save(tx *event.Tx) {
	p.t.Helper()
	p.must(tx.Err())
	c := tx.End()
	p.last = c
	if c.Details != nil {
		p.details = p.encode(c.Details)
	}
	if c.EmptyRecord {
		p.lines = ""
	}
	p.lines += c.Lines.String()
	for _, id := range c.Removed {
		delete(p.guests, id)
	}
	for _, g := range c.Guests {
		p.guests[g.ID] = p.encode(g)
	}
	maps.DeleteFunc(p.grants, func(_ access.Hash, who access.Identity) bool { return slices.Contains(c.Revoked, who) })
	for _, g := range c.Grants {
		p.grants[g.Hash] = g.Identity
	}
	for _, m := range c.Messages {
		p.messages[m.ID] = m
	}
}

// load returns the event as a server would find it after a restart.
func (p *party) load() *event.State {
	p.t.Helper()
	var rows event.Rows
	p.must(json.Unmarshal(p.details, &rows.Details))
	for _, text := range p.guests {
		var g guests.Guest
		p.must(json.Unmarshal(text, &g))
		rows.Guests = append(rows.Guests, g)
	}
	slices.SortFunc(rows.Guests, func(a, b guests.Guest) int { return a.Place - b.Place })
	for hash, who := range p.grants {
		rows.Grants = append(rows.Grants, access.Grant{Hash: hash, Identity: who})
	}
	for i := range len(p.messages) {
		rows.Messages = append(rows.Messages, p.messages[i+1])
	}
	s := new(event.State)
	s.Load(&rows)
	for line := range strings.Lines(p.lines) {
		var entry record.Entry
		p.must(entry.UnmarshalJSON([]byte(line)))
		_, err := s.Apply(entry, len(line))
		p.must(err)
	}
	p.must(s.CheckSound())
	return s
}

// reload checks that loading gives the same state, and goes on with what was loaded.
func (p *party) reload() {
	p.t.Helper()
	loaded := p.load()
	got, want := p.describe(loaded), p.describe(p.State)
	for part := range want {
		if !reflect.DeepEqual(got[part], want[part]) {
			p.t.Fatalf("loading changes the %s\nfrom %+v\nto   %+v", part, want[part], got[part])
		}
	}
	if !event.SameHidden(loaded, p.State) {
		p.t.Fatalf("loading changes the tokens, or the size of the record")
	}
	p.State = loaded
}

func (p *party) describe(s *event.State) map[string]any {
	g := s.Game
	deadline, _ := g.NextDeadline(game.Changes{Room: true})
	parts := map[string]any{
		"details": string(p.encode(s.Details)), "guests": string(p.encode(s.Guests.All)), "messages": s.Threads.Messages,
		"game":  []any{g.Title, g.Dice, g.Length, g.Players, g.Rounds, g.Picking, g.Bear, g.Ended, g.Held},
		"rules": string(p.encode(g.Rules)), "results": s.Results(), "deadline": deadline,
	}
	for i := range g.Tables() {
		parts[fmt.Sprint("thread of table ", i+1)] = s.Threads.Of(i + 1)
	}
	return parts
}

// try also checks that a refusal changes nothing.
func (p *party) try(by event.Caller, key string, c event.Command) (event.Result, error) {
	p.t.Helper()
	tx := p.Begin(p.env)
	result, err := tx.Do(by, key, c)
	p.save(tx)
	if err != nil {
		if !reflect.DeepEqual(p.last, event.Change{}) {
			p.t.Fatalf("%s was refused (%v), and changed %+v", c.Type(), err, p.last)
		}
		p.reload()
	}
	return result, err
}

func (p *party) do(by event.Caller, c event.Command) event.Result {
	p.t.Helper()
	return p.doWithKey(by, "", c)
}

func (p *party) doWithKey(by event.Caller, key string, c event.Command) event.Result {
	p.t.Helper()
	result, err := p.try(by, key, c)
	if err != nil {
		p.t.Fatalf("%s %+v: %v", c.Type(), c, err)
	}
	return result
}

func (p *party) refused(by event.Caller, c event.Command, why refusal.Reason) {
	p.t.Helper()
	if _, err := p.try(by, "", c); !why.Is(err) {
		p.t.Fatalf("%s from %s: got %v, want %s", c.Type(), by.Role, err, why)
	}
}

// after lets time pass, and acts on each deadline as the server does.
func (p *party) after(d time.Duration) {
	p.t.Helper()
	end := p.env.Now.Add(d)
	for {
		at, ok := p.Game.NextDeadline(game.Changes{Room: true})
		if !ok || at.After(end) {
			break
		}
		if at.After(p.env.Now) {
			p.env.Now = at
		}
		tx := p.Begin(p.env)
		tx.Tick()
		if p.save(tx); p.last.Lines.Entries() == 0 {
			break
		}
	}
	p.env.Now = end
}

func (p *party) start() {
	p.t.Helper()
	p.do(p.host, game.NextRound{})
}

func (p *party) limit(capacity int) {
	p.t.Helper()
	p.do(p.host, event.SetInvitation{Title: "Potluck", Capacity: capacity})
}

func (p *party) join(name string, who event.Namesake) event.Joined {
	p.t.Helper()
	return *p.do(event.Visitor, event.Join{Name: name, Namesake: who}).Player
}

// reply sends a first reply, and returns those who were given a token.
func (p *party) reply(answer guests.Reply, people string) []event.Joined {
	p.t.Helper()
	return linked(p.do(event.Visitor, event.FirstReply{Reply: replyOf(answer, people)}))
}

func linked(r event.Result) []event.Joined { return append([]event.Joined{*r.Player}, r.Party...) }

func replyOf(answer guests.Reply, people string) event.Reply {
	a := event.Reply{Answer: answer}
	for name := range strings.FieldsSeq(people) {
		a.People = append(a.People, event.Replier{Name: name})
	}
	return a
}

func again(answer guests.Reply, party ...event.Joined) event.Reply {
	a := event.Reply{Answer: answer}
	for _, p := range party {
		a.People = append(a.People, event.Replier{ID: p.ID, Name: p.Name})
	}
	return a
}

func caller(p event.Joined) event.Caller {
	return event.Caller{Identity: access.AsPlayer(p.ID), Token: p.Token}
}

func finalSheet(table, us, them int) game.Sheet {
	return game.Sheet{Sheet: record.Sheet{Round: 1, Table: table, Points: [2]int{us, them}, Final: true}}
}

func recovery(token access.Token) access.Token { return access.Token(token.RecoveryCode()) }

// holder returns who has the dice at table 1.
func (p *party) holder() event.Caller {
	id := p.Game.Current().Table(1).Holder()
	return caller(p.players[slices.IndexFunc(p.players, func(j event.Joined) bool { return j.ID == id })])
}

func (p *party) identify(token access.Token) event.Caller {
	p.t.Helper()
	p.wantWorks(true, token)
	return p.Identify(token)[0]
}

func (p *party) shared(who access.Identity) event.Caller { return p.identify(p.SharedKey.Token(who)) }

func (p *party) wantWorks(want bool, tokens ...access.Token) {
	p.t.Helper()
	for i, token := range tokens {
		if works := len(p.Identify(token)) > 0; works != want {
			p.t.Fatalf("token %d works: %t, want %t", i+1, works, want)
		}
	}
}

func (p *party) list() (all []guests.Guest) {
	for _, g := range p.Guests.All {
		all = append(all, *g)
	}
	return all
}

// wantList takes the list as "Ann Bea:waits Cy:no".
func (p *party) wantList(want string) {
	p.t.Helper()
	var words []string
	for _, g := range p.list() {
		if g.Waiting {
			g.Reply += "waits"
		}
		words = append(words, strings.TrimSuffix(g.Label+":"+string(g.Reply), ":"))
	}
	if got := strings.Join(words, " "); got != want {
		p.t.Fatalf("the list is %q, want %q", got, want)
	}
}
