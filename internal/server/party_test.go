package server_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/event/ledger"
	"bunco/internal/event/pot"
	"bunco/internal/event/potluck"
	"bunco/internal/event/raffle"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

// roles is some names, each followed by a space, so that a table can add them up.
type roles string

func (r roles) each() []roles {
	var all []roles
	for name := range strings.FieldsSeq(string(r)) {
		all = append(all, roles(name+" "))
	}
	return all
}

func (r roles) has(role roles) bool { return strings.Contains(" "+string(r), " "+string(role)) }

func (r roles) except(others roles) []roles { return slices.DeleteFunc(r.each(), others.has) }

// A stage is a point in an event of one kind.
type stage struct {
	dice  rules.Dice
	phase game.Phase
}

var (
	signup   = stage{rules.Tallied, game.Signup}
	picking  = stage{rules.Rolled, game.PickingPhase}
	rolling  = stage{rules.Rolled, game.Playing}
	typing   = stage{rules.Typed, game.Playing}
	tallying = stage{rules.Tallied, game.Playing}
	carding  = stage{rules.Cards, game.Playing}
	tallied  = stage{rules.Tallied, game.Finished}
	// corrected is in round 2, with the winner of round 1 at table 1 changed.
	corrected = stage{rules.Tallied, "corrected"}

	stages = []stage{signup, {rules.Rolled, game.Signup}, picking, rolling, typing, tallying, carding, tallied, {rules.Rolled, game.Finished}}
)

func (s stage) String() string { return fmt.Sprint(s.dice, "-", s.phase) }

// plan gives each turn a day, so that no clock acts during a test.
func (s stage) plan() event.Plan {
	house := rules.Forum()
	house.Prizes = rules.Hall().Prizes // few, so that someone is left for the door prize
	if s != picking {
		house.Partners = rules.Assigned
	}
	return event.Plan{Title: "Friday", Dice: s.dice, Rules: house, Players: strings.Fields("Ann Bea Cy Di Eve Flo Gus Hal")}
}

// A party is one event, with someone in every role.
type party struct {
	*site
	t       *testing.T
	event   *live.Event
	callers map[roles]event.Caller
	secrets []secret
	values  map[string]string // for the {wildcards} in addresses and forms
}

// party makes an event with something of every kind to give away.
func (s *site) party(t *testing.T, at stage, after ...event.Command) *party {
	t.Helper()
	made := s.createWithAnnFirst(t, at)
	p := &party{site: s, t: t, event: made.Event, callers: map[roles]event.Caller{
		host: made.Host, cancelled: asPlayer(made.Players[0]), bea: asPlayer(made.Players[1]), eve: asPlayer(made.Players[4]),
		otherHost: s.other.Host, invited: {Identity: made.Host.Identity, Token: access.Token(made.JoinCode)},
	}}
	annsLink := p.do(host, event.NewLink{Player: "p1", Cancel: true}).Link.Token
	p.callers[ann] = asPlayer(event.Joined{ID: "p1", Token: annsLink})

	p.do(host, event.SetInvitation{Title: "Friday", Typed: invitation.Typed{Day: time.Now().AddDate(0, 1, 0).Format(time.DateOnly), Zone: "UTC", Where: "The hall"}})
	p.do(host, event.SetPot{Plan: pot.Plan{BuyIn: 5 * rules.One, Door: pot.Door{Name: "A plant"}}})
	p.do(host, event.Reply{Answer: guests.Yes, Email: "bea.private@example.org", People: []event.Replier{{ID: "p2", Name: "Bea"}}})
	p.do(host, event.Import{Reply: guests.Invited, People: []guests.Listed{{Name: "Jo", Email: "jo.private@example.org"}, {Name: "Ann", Phone: "555 0199", Note: "A private note"}}})
	p.do(host, event.RecordMoney{Kind: ledger.Gift, Who: "A private giver", Amount: 4321 * rules.One, Method: ledger.Cheque})
	p.do(host, event.SetDiscord{URL: webhook})
	p.do(host, event.AddRaffleTickets{Run: raffle.Run{First: "7"}})
	p.do(ann, event.Bring{Player: "p1", Dish: potluck.Dish{Name: "Soup"}})
	p.do(ann, event.Subscribe{Email: "ann.private@example.org"})
	p.do(eve, event.Subscribe{Email: "eve.private@example.org"})
	_, err := p.event.Do(event.Visitor, "", event.SetMail{Player: "p1", Proof: p.proof("p1"), On: true})
	must(t, err)
	if at == picking {
		p.do(host, game.NextRound{})
	} else if at.phase != game.Signup {
		p.do(host, firstRound)
	}
	p.callers[ida] = asPlayer(*p.do(host, event.AddPlayer{Name: "Ida"}).Player)
	if at == tallied || at == corrected { // a round must be done, for there to be prizes
		for table := range 2 {
			p.do(host, game.Sheet{Sheet: record.Sheet{Round: 1, Table: table + 1, Points: [2]int{21, 9}, Final: true}})
		}
	}
	if at == corrected {
		p.do(host, game.NextRound{})
		p.do(host, game.Sheet{Sheet: record.Sheet{Round: 1, Table: 1, Points: [2]int{9, 21}, Final: true}})
	}
	if at.phase == game.Finished {
		p.do(host, game.End{})
	}
	for _, a := range after {
		switch a.(type) {
		case nil:
		case event.Join: // whoever that lets in takes Ida's part
			joined, err := p.event.Do(event.Visitor, "", a)
			if must(t, err); joined.Player != nil {
				p.callers[ida] = asPlayer(*joined.Player)
			}
		case event.HandIn:
			p.do(ann, a)
		default:
			p.do(host, a)
		}
	}
	p.learnSecrets(at)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.parties = append(s.parties, p)
	return p
}

var firstRound = game.NextRound{Tables: []record.Seats{{"p1", "p2", "p3", "p4"}, {"p5", "p6", "p7", "p8"}}}

// createWithAnnFirst makes events until it has one whose dice will choose Ann to start.
func (s *site) createWithAnnFirst(t *testing.T, at stage) live.Created {
	t.Helper()
	for {
		made, err := s.events.Create(at.plan())
		must(t, err)
		if at != rolling && at != typing {
			return made
		}
		news, err := s.store.Since(t.Context(), made.Event.ID, 0)
		must(t, err)
		rows := news.Rows
		rehearsal := game.New(rows.Details.Plan)
		must(t, made.Event.Read(func(v live.View) {
			_, err = rehearsal.Do(game.Actor{Host: true}, firstRound, game.Env{Seed: rows.Details.Seed, Waiting: v.Waiting})
		}))
		must(t, err)
		if rehearsal.Current().Table(1).Holder() == "p1" {
			return made
		}
	}
}

func asPlayer(j event.Joined) event.Caller {
	return event.Caller{Identity: access.AsPlayer(j.ID), Token: j.Token}
}

func (p *party) do(role roles, a event.Command) event.Result {
	p.t.Helper()
	answer, err := p.event.Do(p.callers[role], "", a)
	must(p.t, err)
	return answer
}

func (p *party) proof(id record.ID) (proof access.Token) {
	p.t.Helper()
	must(p.t, p.event.Read(func(v live.View) { proof = v.MailProof(v.Guests.Get(id)) }))
	return proof
}

func (p *party) learnSecrets(at stage) {
	p.t.Helper()
	row, version := p.rows().Details, 0
	for role, who := range map[roles]access.Identity{
		pad: access.AsPad(1), otherPad: access.AsPad(2), screen: {Role: access.Screen}, watcher: {Role: access.Watcher}, door: {Role: access.Door},
	} {
		p.callers[role] = event.Caller{Identity: who, Token: row.SharedKey.Token(who)}
	}
	must(p.t, p.event.Read(func(v live.View) {
		if picks := v.Game.Picking; picks != nil {
			version = picks.Tables[0].Version
		} else if r := v.Game.Current(); r != nil && len(r.Tables) > 0 {
			version = r.Table(1).Version
		}
	}))
	p.secrets = p.secretsOf(row, at)
	p.values = map[string]string{
		"$": "", "event": string(row.ID), "id": string(row.ID), "player": "p1", "table": "1", "version": strconv.Itoa(version),
		"code": string(row.JoinCode), "padcode": string(row.SharedKey.PadCode(1)), "proof": string(p.proof("p1")),
		"recovery": string(p.callers[host].Token.RecoveryCode()),
	}
}

// rows is empty for an event that has been deleted.
func (p *party) rows() event.Rows {
	p.t.Helper()
	news, err := p.store.Since(p.t.Context(), p.event.ID, 0)
	if errors.Is(err, store.ErrNotFound) {
		return event.Rows{}
	}
	must(p.t, err)
	rows := *news.Rows
	slices.SortFunc(rows.Grants, func(a, b access.Grant) int { return bytes.Compare(a.Hash[:], b.Hash[:]) })
	return rows
}

// stored is the event's rows and its record, as they are on disk.
func (p *party) stored() string {
	p.t.Helper()
	var all strings.Builder
	rows := p.rows()
	for i := range rows.Guests {
		rows.Guests[i].Unsent = guests.Unsent{} // the sender notes its failures in its own time
	}
	fmt.Fprintln(&all, rows.Details.JoinCode)
	must(p.t, json.NewEncoder(&all).Encode(rows))
	if err := p.event.WriteRecord(p.t.Context(), &all); !refusal.NotFound.Is(err) {
		must(p.t, err)
	}
	return all.String()
}

// changesNothing fails the test if try changes what is stored.
func (p *party) changesNothing(what string, try func()) {
	p.t.Helper()
	before := p.stored()
	try()
	if after := p.stored(); after != before {
		p.t.Errorf("%s changed the event from\n%s\nto\n%s", what, before, after)
	}
}

// send makes a request as a role, and checks what every answer must and must not hold.
// The request itself may entitle its sender to some secrets.
func (p *party) send(role roles, r request, shows secrets) answer {
	p.t.Helper()
	token := string(p.callers[role].Token)
	switch {
	case role == stranger:
	case strings.HasPrefix(r.path, "/api/"):
		r = r.with(headers{"Authorization": "Bearer " + token})
	case role == otherHost:
		r = r.with(headers{"Cookie": fmt.Sprintf("bunco_%s=%s; bunco_%s=%[2]s", p.other.Event.ID, token, p.event.ID)})
	default:
		r = r.with(headers{"Cookie": fmt.Sprintf("bunco_%s=%s", p.event.ID, token)})
	}
	a := p.exchange(p.t, r)
	for _, fault := range slices.Concat(p.leaks(role, a, shows), unprotected(r, a)) {
		p.t.Errorf("%v as %s: %s", r, role, fault)
	}
	return a
}
