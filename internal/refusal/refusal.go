// Package refusal is how the product says no: a stable code for programs, and
// a sentence for a player.
package refusal

import (
	"errors"
	"fmt"
	"time"
)

// A Reason is one kind of refusal. It is the code that other programs rely on.
type Reason string

// Say makes a refusal for this reason, in words that a player can read.
func (r Reason) Say(format string, args ...any) *Error {
	return &Error{Reason: r, Detail: fmt.Sprintf(format, args...)}
}

// Is reports whether err is a refusal for this reason.
func (r Reason) Is(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Reason == r
}

// An Error is a refusal. Whatever was refused has changed nothing, unless it is MaybeSaved.
type Error struct {
	Reason
	Detail     string
	RetryAfter time.Duration
	Question   *Question // for a Namesake
}

// A Question asks whether one of the people in a request is someone on the list.
type Question struct {
	Person  int      `json:"person" doc:"Which of the request's people, from 0."`
	Choices []Choice `json:"choices"`
}

// A Choice is someone on the list.
type Choice struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func (e *Error) Error() string { return e.Detail }

// After says when trying again will work.
func (e *Error) After(wait time.Duration) *Error {
	e.RetryAfter = wait
	return e
}

// From finds the refusal in err. Any other error is our own fault, and its
// text is not for players.
func From(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return Internal.Say("Something went wrong on the server. Please try again.")
}

// What was sent cannot be understood.
const (
	Unreadable Reason = "unreadable"
	Malformed  Reason = "malformed"
	BadRules   Reason = "bad-rules"
	InDoubt    Reason = "in-doubt"
	KeyReused  Reason = "key-reused"
	TooLarge   Reason = "too-large"
)

// The sender may not do this, or it names nothing.
const (
	NoToken      Reason = "no-token"
	NotYours     Reason = "not-yours"
	HostPassword Reason = "host-password"
	NotFound     Reason = "not-found"
	WrongMethod  Reason = "wrong-method"
)

// It is against the rules, as the game stands.
const (
	WrongDice     Reason = "wrong-dice"
	NotStarted    Reason = "not-started"
	Started       Reason = "started"
	Finished      Reason = "finished"
	NotFinished   Reason = "not-finished"
	StillPlaying  Reason = "still-playing"
	NoPlayers     Reason = "no-players"
	NoSuchRound   Reason = "no-such-round"
	NoSuchPrize   Reason = "no-such-prize"
	NoSuchTable   Reason = "no-such-table"
	NoSuchPlayer  Reason = "no-such-player"
	WrongTarget   Reason = "wrong-target"
	WrongSeats    Reason = "wrong-seats"
	SamePartner   Reason = "same-partner"
	NotSeated     Reason = "not-seated"
	AlreadySeated Reason = "already-seated"
	NotYourTurn   Reason = "not-your-turn"
	TableDone     Reason = "table-done"
	NoTie         Reason = "no-tie"
	BellRung      Reason = "bell-rung"
	CannotUndo    Reason = "cannot-undo"
	BadSheet      Reason = "bad-sheet"
	NotPicking    Reason = "not-picking"
	Picked        Reason = "picked"
	NoBear        Reason = "no-bear"
	Paused        Reason = "paused"
	NotPaused     Reason = "not-paused"
	WrongDie      Reason = "wrong-die"
	NoMail        Reason = "no-mail"
	NoDiscord     Reason = "no-discord"
	Namesake      Reason = "namesake"
	Closed        Reason = "signups-closed"
	Stale         Reason = "stale"
	Full          Reason = "full"
)

// It may work later.
const (
	TooSoon    Reason = "too-soon"
	NotSaved   Reason = "not-saved"
	MaybeSaved Reason = "maybe-saved"
	Internal   Reason = "internal"
)
