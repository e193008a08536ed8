package limit

import (
	"hash/maphash"
	"time"

	"golang.org/x/time/rate"

	"bunco/internal/refusal"
)

// A Rate gives each visitor an allowance, which grows back.
type Rate struct {
	seed maphash.Seed
	// Visitors share a fixed number of allowances, so that many of them use no more memory.
	allowances [1024]*rate.Limiter
	every      time.Duration
	tooMany    string
}

// NewRate allows some at once and then one at a time. Past that it says tooMany.
func NewRate(atOnce int, thenEvery time.Duration, tooMany string) *Rate {
	r := &Rate{seed: maphash.MakeSeed(), every: thenEvery, tooMany: tooMany}
	for i := range r.allowances {
		r.allowances[i] = rate.NewLimiter(rate.Every(thenEvery), atOnce)
	}
	return r
}

func (r *Rate) of(who string) *rate.Limiter {
	return r.allowances[maphash.String(r.seed, who)%uint64(len(r.allowances))]
}

// Spend runs work if who can afford it. Work that is refused costs nothing.
func (r *Rate) Spend(who string, cost int, work func() error) error {
	allowance := r.of(who)
	// Paying first keeps many requests at once from all passing on the same allowance.
	if !allowance.AllowN(time.Now(), cost) {
		short := max(float64(cost)-allowance.Tokens(), 1)
		return refusal.TooSoon.Say("%s", r.tooMany).After(time.Duration(short * float64(r.every)))
	}
	err := work()
	if err != nil {
		allowance.ReserveN(time.Now(), -cost) // unlike Cancel, this also gives back what was due at once
	}
	return err
}

// Guess runs a guess at a code, unless who has been wrong too often, so that none can
// be found by trying. A right code costs nothing, since a whole hall may share one address.
func (r *Rate) Guess(who string, guess func() error) error {
	allowance := r.of(who)
	if allowance.Tokens() < 1 {
		return refusal.TooSoon.Say("%s", r.tooMany).After(r.every)
	}
	err := guess()
	if refusal.NotFound.Is(err) || refusal.NoToken.Is(err) || refusal.HostPassword.Is(err) {
		allowance.Reserve() // into debt if need be, so that guessing all at once gains nothing
	}
	return err
}
