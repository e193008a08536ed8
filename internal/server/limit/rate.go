package limit

import (
	"hash/maphash"
	"time"

	"golang.org/x/time/rate"

	"bunco/internal/refusal"
)

// A Rate is a token-bucket rate limiter, keyed by visitor.
type Rate struct {
	seed maphash.Seed
	// Visitors share a fixed number of buckets, so that many of them use no more memory.
	buckets [1024]*rate.Limiter
	every   time.Duration
	tooMany string
}

// NewRate allows a burst, and then one more in each interval. Past that it refuses with tooMany.
func NewRate(burst int, every time.Duration, tooMany string) *Rate {
	r := &Rate{seed: maphash.MakeSeed(), every: every, tooMany: tooMany}
	for i := range r.buckets {
		r.buckets[i] = rate.NewLimiter(rate.Every(every), burst)
	}
	return r
}

func (r *Rate) bucketOf(who string) *rate.Limiter {
	return r.buckets[maphash.String(r.seed, who)%uint64(len(r.buckets))]
}

// Spend runs work if who can afford it. Work that is refused costs nothing.
func (r *Rate) Spend(who string, cost int, work func() error) error {
	bucket := r.bucketOf(who)
	// Tokens are taken first, so that concurrent requests cannot all spend the same ones.
	if !bucket.AllowN(time.Now(), cost) {
		short := max(float64(cost)-bucket.Tokens(), 1)
		return refusal.TooSoon.Say("%s", r.tooMany).After(time.Duration(short * float64(r.every)))
	}
	err := work()
	if err != nil {
		bucket.ReserveN(time.Now(), -cost) // a refund; Cancel cannot return tokens that were available at once
	}
	return err
}

// Guess runs a guess at a code, unless who has been wrong too often, so that none can
// be found by trying. A right code costs nothing, since a whole hall may share one address.
func (r *Rate) Guess(who string, guess func() error) error {
	bucket := r.bucketOf(who)
	if bucket.Tokens() < 1 {
		return refusal.TooSoon.Say("%s", r.tooMany).After(r.every)
	}
	err := guess()
	if refusal.NotFound.Is(err) || refusal.NoToken.Is(err) || refusal.HostPassword.Is(err) {
		bucket.Reserve() // the bucket may go negative, so concurrent guesses gain nothing
	}
	return err
}
