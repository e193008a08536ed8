// Package raffle draws numbered tickets from the runs of them that were sold.
package raffle

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// The limits of one raffle.
const (
	MaxRuns   = 100
	MaxDraws  = 200
	MaxPrize  = 60
	maxDigits = 9
)

// A Number is a ticket's digits as they are printed, with any leading zeros.
type Number string

func (n Number) value() int {
	value, _ := strconv.Atoi(string(n)) // Tidy has checked it
	return value
}

func (n Number) tidy() (Number, error) {
	digits := strings.TrimSpace(string(n))
	if digits == "" || len(digits) > maxDigits || strings.Trim(digits, "0123456789") != "" {
		return n, refusal.Malformed.Say("“%.20s” is not a ticket’s number. One has 1 to %d digits, and nothing else.", digits, maxDigits)
	}
	return Number(digits), nil
}

// A Run is the tickets from one number to another, both included.
type Run struct {
	First Number `json:"first"`
	Last  Number `json:"last,omitzero" doc:"If left out, the run is one ticket."`
}

// Size is how many tickets the run has.
func (r Run) Size() int { return r.Last.value() - r.First.value() + 1 }

func (r Run) String() string {
	if r.Size() == 1 {
		return string(r.First)
	}
	return string(r.First) + "–" + string(r.Last)
}

func (r Run) has(n Number) bool { return r.First.value() <= n.value() && n.value() <= r.Last.value() }

// nth is as wide as the first ticket, so that leading zeros are kept.
func (r Run) nth(n int) Number {
	return Number(fmt.Sprintf("%0*d", len(r.First), r.First.value()+n))
}

// A Draw is one ticket that has come out of the drum.
type Draw struct {
	Ticket    Number `json:"ticket"`
	Prize     string `json:"prize,omitzero"`
	Unclaimed bool   `json:"unclaimed,omitzero" doc:"Nobody had it, so another was drawn for that prize."`
}

// A Raffle is the tickets sold and drawn. Its methods return a changed copy.
type Raffle struct {
	Sold    []Run  `json:"sold,omitempty"`
	Draws   []Draw `json:"draws,omitempty"`
	Showing bool   `json:"showing,omitzero" doc:"It has the big screen."`
}

// Size is how many tickets were sold.
func (r Raffle) Size() (n int) {
	for _, run := range r.Sold {
		n += run.Size()
	}
	return n
}

// Left is how many tickets are still in the drum.
func (r Raffle) Left() int { return r.Size() - len(r.Draws) }

// Latest is the last draw, or the zero Draw.
func (r Raffle) Latest() Draw {
	if len(r.Draws) == 0 {
		return Draw{}
	}
	return r.Draws[len(r.Draws)-1]
}

// Add puts a run of tickets in the drum.
func (r Raffle) Add(run Run) (_ Raffle, err error) {
	if run.First, err = run.First.tidy(); err != nil {
		return r, err
	}
	if run.Last, err = cmp.Or(run.Last, run.First).tidy(); err != nil {
		return r, err
	}
	switch i := slices.IndexFunc(r.Sold, func(sold Run) bool { return sold.has(run.First) || run.has(sold.First) }); {
	case run.Size() < 1:
		return r, refusal.Malformed.Say("The last ticket, %s, comes before the first, %s.", run.Last, run.First)
	case i >= 0:
		return r, refusal.Stale.Say("Some of those tickets are in the draw already, with %s.", r.Sold[i])
	case len(r.Sold) >= MaxRuns:
		return r, refusal.Full.Say("A raffle has at most %d runs of tickets.", MaxRuns)
	}
	r.Sold = append(slices.Clone(r.Sold), run)
	slices.SortFunc(r.Sold, func(a, b Run) int { return a.First.value() - b.First.value() })
	return r, nil
}

// Remove takes out the run that starts with a ticket.
func (r Raffle) Remove(first Number) (Raffle, error) {
	i := slices.IndexFunc(r.Sold, func(run Run) bool { return run.First == first })
	switch {
	case i < 0:
		return r, refusal.Stale.Say("Those tickets are not in the draw.")
	case slices.ContainsFunc(r.Draws, func(d Draw) bool { return r.Sold[i].has(d.Ticket) }):
		return r, refusal.Stale.Say("One of those tickets has been drawn. Please take that draw back first.")
	}
	r.Sold = slices.Delete(slices.Clone(r.Sold), i, i+1)
	return r, nil
}

// Draw takes one of the tickets that are left, each as likely as any other.
func (r Raffle) Draw(prize string, intN func(int) int) (Raffle, error) {
	switch {
	case len(r.Sold) == 0:
		return r, refusal.NotFound.Say("Please say which tickets were sold first.")
	case r.Left() == 0:
		return r, refusal.Full.Say("Every ticket has been drawn.")
	}
	return r.with(Draw{Ticket: r.nthLeft(intN(r.Left())), Prize: prize})
}

// nthLeft counts through the tickets in order, past those that have been drawn.
func (r Raffle) nthLeft(n int) Number {
	drawn := slices.SortedFunc(slices.Values(r.Draws), func(a, b Draw) int { return a.Ticket.value() - b.Ticket.value() })
	for _, run := range r.Sold {
		for _, d := range drawn {
			if run.has(d.Ticket) && d.Ticket.value()-run.First.value() <= n {
				n++
			}
		}
		if n < run.Size() {
			return run.nth(n)
		}
		n -= run.Size()
	}
	return ""
}

func (r Raffle) with(d Draw) (_ Raffle, err error) {
	if len(r.Draws) >= MaxDraws {
		return r, refusal.Full.Say("A raffle has at most %d draws.", MaxDraws)
	}
	d.Prize, err = names.Line("prize", d.Prize, MaxPrize)
	r.Draws = append(slices.Clone(r.Draws), d)
	return r, err
}

// Redraw draws for the latest prize again. The unclaimed ticket stays out of the drum.
func (r Raffle) Redraw(intN func(int) int) (Raffle, error) {
	if len(r.Draws) == 0 {
		return r, errNoDraw()
	}
	next, err := r.Draw(r.Latest().Prize, intN)
	if err == nil {
		next.Draws[len(r.Draws)-1].Unclaimed = true
	}
	return next, err
}

// Undo puts the latest ticket back in the drum. If it was drawn in place of another, that one wins again.
func (r Raffle) Undo() (Raffle, error) {
	n := len(r.Draws) - 1
	if n < 0 {
		return r, errNoDraw()
	}
	if r.Draws = slices.Clone(r.Draws[:n]); n > 0 {
		r.Draws[n-1].Unclaimed = false
	}
	return r, nil
}

func errNoDraw() error { return refusal.Stale.Say("No ticket has been drawn.") }

// Tidy checks a raffle from anywhere.
func (r Raffle) Tidy() (tidy Raffle, err error) {
	tidy.Showing = r.Showing
	for _, run := range r.Sold {
		if tidy, err = tidy.Add(run); err != nil {
			return r, err
		}
	}
	for _, d := range r.Draws {
		sold := slices.ContainsFunc(tidy.Sold, func(run Run) bool {
			return run.has(d.Ticket) && run.nth(d.Ticket.value()-run.First.value()) == d.Ticket
		})
		if !sold || slices.ContainsFunc(tidy.Draws, func(earlier Draw) bool { return earlier.Ticket == d.Ticket }) {
			return r, refusal.Malformed.Say("Raffle ticket %.20q was not sold, or is drawn twice.", d.Ticket)
		}
		if tidy, err = tidy.with(d); err != nil {
			return r, err
		}
	}
	return tidy, nil
}
