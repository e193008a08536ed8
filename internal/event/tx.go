package event

import (
	"cmp"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/look"
	"bunco/internal/event/thread"
)

// Env is everything from outside that a command can depend on.
type Env struct {
	Now       time.Time
	UpSince   time.Time // a deadline before this passed while the server was down
	Mails     bool      // the server can send e-mail
	PostsNews bool      // and post to Discord
	DiskLow   bool      // the disk is nearly full
	Saves     int       // how many changes to the event have been saved
	Longest   Length    // of the record

	NewToken func() access.Token
	IntN     func(n int) int // a random number below n
}

// A Change is what some commands did: what must be saved, and whom it concerns.
type Change struct {
	Details     *Details // if they changed. A new event has them
	EmptyRecord bool     // before Lines are added
	Lines       record.Pages
	Removed     []record.ID
	Guests      []guests.Guest    // saved after the removing
	Revoked     []access.Identity // who lose every token that they had before
	Grants      []access.Grant    // made after the revoking
	Messages    []thread.Message
	Picture     *look.Picture // if it changed. The zero Picture removes it
	Night       *ClubNight    // if the event is a club's, and this changes what the club knows
	Letters     []Letter      // each replaces the one of its kind, unless it is about the same thing
	DropNews    bool          // the channel's letter, with what it has been told
	NewsDue     time.Time     // if there may be news for the channel. It is saved after the dropping

	Delete bool // the whole event, last of all
	Scrub  bool // no copy may be left of what this removes

	Play      game.Changes
	GuestList bool
}

// A Tx changes an event in memory, and gathers one Change from any number of commands.
type Tx struct {
	*State
	env    Env
	engine game.Env
	change Change
	broken error

	wasFinished bool

	// Of the command in hand:
	by          Caller
	key         string
	result      Result
	senderClaim access.ClaimID // the unconfirmed claim that its sender's link rests on
	sender      record.ID      // the guest who sends it, or whom a first reply is from
}

// Begin starts a change. Nothing else may use the state until it is saved, or thrown away.
func (s *State) Begin(env Env) *Tx {
	// The record keeps milliseconds, and replay must see the times that play saw.
	env.Now = env.Now.UTC().Truncate(time.Millisecond)
	return &Tx{State: s, env: env, engine: s.gameEnv(env), wasFinished: s.Game.Finished()}
}

// Do carries out a command. A refusal changes nothing. The key, if there is one,
// is the request's idempotency key: any new token follows from it, for [Tx.Repeat].
func (t *Tx) Do(by Caller, key string, c Command) (Result, error) {
	spec := registry[c.Type()]
	if spec == nil {
		return Result{}, errUnknown(c)
	}
	if err := cmp.Or(t.Check(by), spec.Who.Check(by.Role)); err != nil {
		return Result{}, err
	}
	t.by, t.key, t.result = by, key, Result{}
	t.senderClaim, t.sender = "", by.Player
	if claim := t.ClaimOf(by); claim != nil {
		t.senderClaim = claim.ID
	}
	if err := t.checkLimits(spec); err != nil {
		return Result{}, err
	}
	if err := spec.run(c, t); err != nil {
		return Result{}, err
	}
	t.count(spec)
	return t.result, nil
}

// Tick acts on every deadline that has passed.
func (t *Tx) Tick() {
	if !t.Full() {
		defer t.putRaffleAwayAfter(t.progress())
		out, err := t.Game.Tick(t.engine)
		t.fail(err)
		t.append(out)
	}
}

// Err is set if a command failed halfway. Nothing may be saved then, and the state must be loaded again.
func (t *Tx) Err() error { return t.broken }

// End returns all that was done, with the mail that it gives rise to.
func (t *Tx) End() Change {
	t.fillOutbox()
	t.flagNews()
	t.tellClub()
	t.recordBytes += t.change.Lines.Bytes()
	return t.change
}

func (t *Tx) fail(err error) { t.broken = cmp.Or(t.broken, err) }

// act has the engine carry out an action.
func (t *Tx) act(by game.Actor, a game.Action) error {
	defer t.putRaffleAwayAfter(t.progress())
	out, err := t.Game.Do(by, a, t.engine)
	if len(out.Entries) > 0 {
		t.fail(err)
	}
	t.append(out)
	t.result.Entries = append(t.result.Entries, out.Entries...)
	return err
}

func (t *Tx) append(out game.Outcome) {
	t.fail(t.change.Lines.Add(out.Entries...))
	t.change.Play.Add(out.Changes)
	t.scores.follow(out.Changes)
}

// edit returns the details, and marks them to be saved.
func (t *Tx) edit() *Details {
	t.change.Details = &t.Details
	return &t.Details
}

func (t *Tx) putGuest(g guests.Guest) guests.Guest {
	if old := t.Guests.Get(g.ID); old == nil || !old.SameAnswer(&g) {
		return t.putAnswer(g)
	}
	return t.saveGuest(g)
}

// putAnswer is putGuest for an answer, which counts as the sender's even if it is the same as before.
func (t *Tx) putAnswer(g guests.Guest) guests.Guest {
	// If an unconfirmed claim put this guest in the sender's party, the sender's answer for them must be undoable too.
	if t.senderClaim == "" && t.sender != "" && t.sender != g.ID && len(g.Layers) > 0 {
		g = t.withClaimBy(g)
	}
	under := t.senderClaim
	if claim := g.ClaimBy(t.sender); claim != nil {
		under = claim.ID
	}
	return t.saveGuest(g.WithClaimAnswer(t.Guests.Get(g.ID), under))
}

func (t *Tx) saveGuest(g guests.Guest) guests.Guest {
	g = t.Guests.Put(g)
	t.change.Guests, t.change.GuestList = append(t.change.Guests, g), true
	return g
}

// wakeTableOf tells a guest's table, since a seated player's page does not follow the guest list.
func (t *Tx) wakeTableOf(id record.ID) {
	t.change.Play.Tables = append(t.change.Play.Tables, t.tablesOf(id)...)
}

func (s *State) tablesOf(id record.ID) []int {
	if table := s.Game.TableNumberOf(id); table != 0 {
		return []int{table}
	}
	return nil
}
