// Package notice decides what a player should be told by e-mail. It is asked
// twice: when the game changes, to fill the outbox, and again just before sending,
// so that nobody hears of a turn that they have already played.
package notice

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
)

// A Kind is one reason to write to someone.
type Kind string

// The kinds.
const (
	Confirm   Kind = "confirm"
	Link      Kind = "link"
	Claim     Kind = "claim"
	Reminder  Kind = "reminder"
	Turn      Kind = "turn"
	Cover     Kind = "cover"
	Pick      Kind = "pick"
	Results   Kind = "results"
	Seat      Kind = "seat"
	RoundOver Kind = "round-over"
)

// Requested reports whether the kind answers something that its reader has just asked for.
func (k Kind) Requested() bool { return k == Confirm || k == Link || k == Claim }

// Unproven reports whether the kind may go to an address that its owner has not confirmed.
func (k Kind) Unproven() bool { return k == Confirm || k == Claim }

// Requested returns what a guest may be sent on request. These have no About: the request gives it.
func Requested(guest *guests.Guest) (notices []Notice) {
	if guest.LinkMailed() {
		const text = "Someone has given your name on another device. If that was you, open your link there. If not, you need do nothing."
		notices = append(notices, Notice{Kind: Claim, Subject: "Your link", Text: text})
	}
	switch guest.Mail {
	case guests.Asked:
		return append([]Notice{{Kind: Confirm, Subject: "Please confirm your address"}}, notices...)
	case guests.Subscribed:
		return append(notices, Notice{Kind: Link, Subject: "Your link", Text: "Here is your link again."})
	}
	return notices
}

// A Notice is one thing to tell someone. The same Kind and About is told only once.
type Notice struct {
	Kind    Kind
	About   string
	Due     time.Time
	Subject string
	Text    string
}

// Gap is the least time between two mails to one player. What falls due meanwhile goes in one.
func Gap(r *rules.Rules) time.Duration { return partOfTurn(r, 2, 30*time.Minute) }

// grace delays a mail, so that a player who is online can roll before it is sent.
func grace(r *rules.Rules) time.Duration { return partOfTurn(r, 10, 2*time.Minute) }

func partOfTurn(r *rules.Rules, part, most time.Duration) time.Duration {
	if r.TurnTime == 0 {
		return most
	}
	return min(r.TurnTime.Std()/part, most)
}

// For returns what is worth telling a guest as the game stands, the most pressing first.
func For(g *game.State, results func() game.Results, guest *guests.Guest, now time.Time) []Notice {
	n := notices{g: g, guest: guest, now: now, soon: now.Add(grace(&g.Rules))}
	switch {
	case guest.Mail != guests.Subscribed || !g.Started():
	case g.Finished():
		n.results(results())
	case g.TableNumberOf(guest.ID) != 0:
		if !g.Player(guest.ID).AwayAt(now) && !g.Paused() {
			n.turn()
			n.pick()
		}
		n.add(Seat, fmt.Sprint(g.Player(guest.ID).Substituted), "You have a seat", "You have a seat, at %s.", g.AtTable(g.TableNumberOf(guest.ID)))
		n.roundOver()
	case g.Player(guest.ID) != nil:
		n.add(Seat, fmt.Sprint("lost ", g.Player(guest.ID).Substituted), "Your seat has been given up",
			"Someone else has your seat now, or a ghost. Your scores so far still count, and the host can seat you again.")
	}
	return n.list
}

type notices struct {
	g         *game.State
	guest     *guests.Guest
	now, soon time.Time
	list      []Notice
}

func (n *notices) add(kind Kind, about, subject, format string, args ...any) {
	n.list = append(n.list, Notice{kind, about, n.soon, subject, fmt.Sprintf(format, args...)})
}

func (n *notices) by(deadline time.Time) string {
	if deadline.IsZero() {
		return ""
	}
	return " You have until " + deadline.In(n.guest.Zone.Location()).Format("Monday 2 January, 3:04 pm MST") + "."
}

func (n *notices) turn() {
	g, me := n.g, n.guest.ID
	if g.Phase() != game.Playing {
		return
	}
	t := g.Current().TableOf(me)
	if !g.MayRoll(t, game.Actor{Player: me}) {
		return
	}
	clock, about := g.TurnClock(t), fmt.Sprint(g.Current().Number, ".", t.Turns)
	where := fmt.Sprintf("at %s, rolling for %ds.%s", g.AtTable(t.Number), g.Current().Target, n.by(clock.Deadline))
	if t.TurnKnown() && t.Holder() != me {
		holder := g.Names(t.Holder())
		n.add(Cover, about, "You may roll for "+holder, "You may roll for your partner, %s, %s", holder, where)
		return
	}
	where += t.OwedTurnNote() + n.seatWarning(clock)
	if clock.Deadline.After(n.now) && clock.Next == game.TurnMissed {
		n.add(Reminder, clock.Deadline.Format(time.RFC3339Nano), "Your time to roll is nearly up", "It’s still your turn, %s", where)
		n.list[len(n.list)-1].Due = clock.Deadline.Add(-g.Rules.TurnTime.Std() / 5)
	}
	n.add(Turn, about, "It’s your turn", "It’s your turn, %s", where)
}

// seatWarning is for a player whose next missed turn costs their seat. Only the server's dice miss turns.
func (n *notices) seatWarning(clock game.TurnClock) string {
	missed, most := n.g.Player(n.guest.ID).Missed, n.g.Rules.MissedTurns
	switch {
	case n.g.Dice != rules.Rolled || most == 0 || missed+1 < most || clock.Deadline.IsZero():
		return ""
	case missed == 0:
		return " If you miss a turn, you will lose your seat."
	}
	return " If you miss one more turn, you will lose your seat."
}

func (n *notices) pick() {
	if p := n.g.Picking; p != nil && !p.TableOf(n.guest.ID).Settled {
		deadline, _ := n.g.PickBy()
		n.add(Pick, fmt.Sprint(p.Round), "Pick a partner", "Pick your partner for round %d, at %s.%s", p.Round, n.g.AtTable(p.TableOf(n.guest.ID).Number), n.by(deadline))
	}
}

func (n *notices) roundOver() {
	done := n.g.RoundsDone()
	if done == 0 {
		return
	}
	if t := n.g.Rounds[done-1].TableOf(n.guest.ID); t != nil && t.Finishers.Of(n.guest.ID) >= 0 {
		n.add(RoundOver, fmt.Sprint(done), fmt.Sprintf("Round %d is over", done), "Round %d is over. %s.", done, n.g.Outcome(t))
	}
}

const topWinners = 5

func (n *notices) results(res game.Results) {
	text := "The game is over, and the results are up."
	won := n.g.Winnings(res)
	if i := slices.IndexFunc(won, func(w game.Winnings) bool { return w.Player == n.guest.ID }); i >= 0 {
		text += " You won:\n  " + strings.Join(won[i].Words(n.g.Rules.Money), "\n  ")
	}
	var top []string
	for _, w := range won[:min(len(won), topWinners)] {
		top = append(top, n.g.Names(w.Player)+": "+strings.Join(w.Words(n.g.Rules.Money), "; "))
	}
	if len(top) > 0 {
		text += "\n\nThe top winners:\n  " + strings.Join(top, "\n  ")
	}
	n.add(Results, "final", "The results are in", "%s", text)
}
