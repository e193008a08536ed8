package event

import (
	"cmp"
	"slices"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/event/news"
	"bunco/internal/event/pot"
	"bunco/internal/event/thread"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// A Plan is what a host says of a new event.
type Plan struct {
	Title     string
	Dice      rules.Dice
	Rules     rules.Rules
	When      invitation.Typed
	Zone      guests.Zone // the host's, if it is known
	Tables    int         // the most that will play; 0 is any number
	Players   []string    // in sign-up order
	Computers []string    // who sign up after them, and roll for themselves
	FirstRoll bool        // each table's first roll says who starts

	Club *FollowClub // if it is a club's night

	earlier *Rows // what is carried over from an earlier event
}

// Tokens are the only copies of a new event's tokens.
type Tokens struct {
	Host     Caller
	Players  []Joined
	JoinCode access.Code
	Watch    access.Token
}

// New makes an event, as a change that is still to be saved.
func New(p Plan, secrets Secrets, hostToken access.Token, env Env) (*Tx, Tokens, error) {
	title, err := names.Title(p.Title)
	if err := cmp.Or(err, p.Dice.Check(), pot.CheckPrizes(p.Rules.Prizes, guests.Max)); err != nil {
		return nil, Tokens{}, err
	}
	when, err := invitation.Read(p.When)
	if err != nil {
		return nil, Tokens{}, err
	}
	if len(p.Players) > guests.Max {
		return nil, Tokens{}, refusal.TooLarge.Say("An event takes at most %d people.", guests.Max)
	}
	details := Details{Plan: record.Event{Format: record.Format, Title: title, Dice: p.Dice, Rules: p.Rules}, Capacity: 4 * p.Tables, Invitation: when, FirstRoll: p.FirstRoll}
	if p.Dice.ByRoll() && when.Zone == "" && p.Zone != "" { // with no day, only the posts need it
		details.PostStyle.Zone = guests.Zone(p.Zone.Location().String())
	}
	t, tokens := begin(Rows{Details: details}, secrets, hostToken, env)
	if err := t.usePrizes(p.Rules.Prizes); err != nil {
		return nil, Tokens{}, err
	}
	for i, name := range slices.Concat(p.Players, p.Computers) {
		joined, err := t.addGuest(guests.Guest{Name: name, Computer: i >= len(p.Players)}, env.NewToken())
		if err != nil {
			return nil, Tokens{}, refusal.From(err).Say("Player %d: %v", i+1, err)
		}
		tokens.Players = append(tokens.Players, joined)
	}
	if p.earlier != nil {
		t.carryOver(p.earlier)
	}
	if p.Club != nil {
		t.revoke(tokens.Host.Identity) // the club's own tokens take its place
		t.usePattern(p.Club.Pattern)
		t.Stage = GettingReady
		_, err = t.Do(Server, "", *p.Club)
	}
	return t, tokens, err
}

// begin starts a new event's first change, and gives it its host.
func begin(rows Rows, secrets Secrets, hostToken access.Token, env Env) (*Tx, Tokens) {
	rows.Details.Secrets, rows.Details.Created = secrets, env.Now.UTC()
	var s State
	s.Load(&rows)
	t := s.Begin(env)
	t.edit()
	tokens := s.Tokens(hostToken)
	t.grant(hostToken, tokens.Host.Identity)
	return t, tokens
}

// Tokens returns those that go with a host's own. No player's can be shown again.
func (s *State) Tokens(hostToken access.Token) Tokens {
	return Tokens{
		Host:    Caller{Identity: access.Identity{Role: access.Host}, Token: hostToken},
		Players: []Joined{}, JoinCode: s.JoinCode, Watch: s.SharedKey.Token(access.Identity{Role: access.Watcher}),
	}
}

// Again plans a new event with the same rules, people, potluck and money. The
// people are put down with the given reply, and nobody has paid or has a link.
func (s *State) Again(by Caller, title string, reply guests.Reply) (Plan, error) {
	earlier := &Rows{Details: s.Details}
	for _, g := range s.Guests.All {
		if g.Unnamed() {
			continue
		}
		earlier.Guests = append(earlier.Guests, guests.Guest{
			ID: g.ID, BroughtBy: g.BroughtBy, Name: g.Name, Reply: reply, Relation: g.Relation, OnlyEating: g.OnlyEating,
			Contact: guests.Contact{Email: g.Email, FromHost: true}, Unlinked: true, Listing: guests.Listed{Phone: g.Listing.Phone, Note: g.Listing.Note},
		})
	}
	return Plan{Title: title, Dice: s.Game.Dice, Rules: s.Game.Rules, FirstRoll: s.FirstRoll, earlier: earlier}, cmp.Or(host.Check(by.Role), checkListedAs(reply))
}

// carryOver adds an earlier event's guests under new ids. Those who are coming
// stay in their parties, and those who are invited will each say who they bring.
func (t *Tx) carryOver(earlier *Rows) {
	was := earlier.Details
	t.Capacity, t.Wanted, t.Pot = was.Capacity, was.Wanted, was.Pot
	t.Invitation = invitation.Invitation{Zone: was.Invitation.Zone, Where: was.Invitation.Where, Note: was.Invitation.Note}
	t.PostStyle = was.PostStyle
	t.Books, t.Look = was.Books.Again(), was.Look.Again()
	people, ids := slices.Clone(earlier.Guests), map[record.ID]record.ID{}
	for i, old := range people {
		people[i] = t.newGuest(old)
		ids[old.ID] = people[i].ID
	}
	for _, g := range people {
		g.BroughtBy = ids[g.BroughtBy]
		if g.Reply != guests.Yes {
			g.BroughtBy = ""
		}
		t.putGuest(g)
	}
	t.Seats = was.Seats.Again(ids)
	t.settle()
	t.syncPrizes()
}

// A Snapshot is an event as it moves between servers: with no secrets or tokens, and apart from its record.
type Snapshot struct {
	Saved time.Time
	Details
	Guests   []guests.Guest
	Messages []thread.Message
}

// Snapshot is for the host, since it has every guest's address.
func (s *State) Snapshot(by Caller, now time.Time) (Snapshot, error) {
	snapshot := Snapshot{Saved: now.UTC().Truncate(time.Millisecond), Details: s.Details}
	snapshot.Secrets, snapshot.Club, snapshot.Discord = Secrets{}, ClubTie{}, news.Channel{}
	for _, g := range s.Guests.All {
		snapshot.Guests = append(snapshot.Guests, *g)
	}
	for _, m := range s.Threads.Messages {
		snapshot.Messages = append(snapshot.Messages, *m)
	}
	return snapshot, host.Check(by.Role)
}

// Restore is New for an event that has moved, with its record and the game that it comes to.
func Restore(from Snapshot, lines record.Pages, played *game.State, secrets Secrets, hostToken access.Token, env Env) (*Tx, Tokens, error) {
	if played.Seed != nil {
		secrets.Seed = *played.Seed
	}
	t, tokens := begin(Rows{Details: from.Details, Guests: from.Guests}, secrets, hostToken, env)
	t.Game, t.change.Lines, t.change.Guests, t.change.Messages = played, lines, from.Guests, from.Messages
	t.settle()
	defer t.Upgrade() // after any pause, whose time is earlier
	// The journey does not count against a round's timer. Once paused, there is no deadline to store.
	if _, ticking := t.Game.NextDeadline(game.Changes{Room: true}); ticking {
		t.engine.Now = from.Saved
		return t, tokens, t.act(game.Actor{Host: true}, game.Pause{})
	}
	return t, tokens, nil
}
