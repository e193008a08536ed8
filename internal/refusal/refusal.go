// Package refusal is how the product says no: a stable code for programs, and
// a sentence for a player.
package refusal

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"time"
)

// A Reason is one kind of refusal. Its code is a promise to other programs.
type Reason struct {
	Code   string
	Status int
}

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
}

func (e *Error) Error() string { return e.Detail }

// After says when trying again will work.
func (e *Error) After(wait time.Duration) *Error {
	e.RetryAfter = wait
	return e
}

// SetRetryAfter tells an HTTP client when to try again, if that is known.
func (e *Error) SetRetryAfter(h http.Header) {
	if e.RetryAfter > 0 {
		h.Set("Retry-After", strconv.Itoa(int(math.Ceil(e.RetryAfter.Seconds()))))
	}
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
var (
	Unreadable = Reason{"unreadable", http.StatusBadRequest}
	Malformed  = Reason{"malformed", http.StatusUnprocessableEntity}
	BadRules   = Reason{"bad-rules", http.StatusUnprocessableEntity}
	KeyReused  = Reason{"key-reused", http.StatusUnprocessableEntity}
	TooLarge   = Reason{"too-large", http.StatusRequestEntityTooLarge}
)

// The sender may not do this, or it names nothing.
var (
	NoToken      = Reason{"no-token", http.StatusUnauthorized}
	NotYours     = Reason{"not-yours", http.StatusForbidden}
	HostPassword = Reason{"host-password", http.StatusForbidden}
	NotFound     = Reason{"not-found", http.StatusNotFound}
	WrongMethod  = Reason{"wrong-method", http.StatusMethodNotAllowed}
)

// It is against the rules, as the game stands.
var (
	WrongDice     = Reason{"wrong-dice", http.StatusConflict}
	NotStarted    = Reason{"not-started", http.StatusConflict}
	Started       = Reason{"started", http.StatusConflict}
	Finished      = Reason{"finished", http.StatusConflict}
	NotFinished   = Reason{"not-finished", http.StatusConflict}
	StillPlaying  = Reason{"still-playing", http.StatusConflict}
	NoPlayers     = Reason{"no-players", http.StatusConflict}
	NoSuchRound   = Reason{"no-such-round", http.StatusConflict}
	NoSuchTable   = Reason{"no-such-table", http.StatusConflict}
	NoSuchPlayer  = Reason{"no-such-player", http.StatusConflict}
	WrongTarget   = Reason{"wrong-target", http.StatusConflict}
	WrongSeats    = Reason{"wrong-seats", http.StatusConflict}
	SamePartner   = Reason{"same-partner", http.StatusConflict}
	NotSeated     = Reason{"not-seated", http.StatusConflict}
	AlreadySeated = Reason{"already-seated", http.StatusConflict}
	NotYourTurn   = Reason{"not-your-turn", http.StatusConflict}
	TableDone     = Reason{"table-done", http.StatusConflict}
	NoTie         = Reason{"no-tie", http.StatusConflict}
	BellRung      = Reason{"bell-rung", http.StatusConflict}
	CannotUndo    = Reason{"cannot-undo", http.StatusConflict}
	BadSheet      = Reason{"bad-sheet", http.StatusConflict}
	NotPicking    = Reason{"not-picking", http.StatusConflict}
	Picked        = Reason{"picked", http.StatusConflict}
	NoBear        = Reason{"no-bear", http.StatusConflict}
	Paused        = Reason{"paused", http.StatusConflict}
	NotPaused     = Reason{"not-paused", http.StatusConflict}
	WrongDie      = Reason{"wrong-die", http.StatusConflict}
	NoMail        = Reason{"no-mail", http.StatusConflict}
	Namesake      = Reason{"namesake", http.StatusConflict}
	Stale         = Reason{"stale", http.StatusConflict}
	Full          = Reason{"full", http.StatusConflict}
)

// It may work later.
var (
	TooSoon    = Reason{"too-soon", http.StatusTooManyRequests}
	NotSaved   = Reason{"not-saved", http.StatusServiceUnavailable}
	MaybeSaved = Reason{"maybe-saved", http.StatusServiceUnavailable}
	Internal   = Reason{"internal", http.StatusInternalServerError}
)
