package web

import (
	"hash/maphash"
	"net/http"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"bunco/internal/refusal"
)

// guesses slows down whoever keeps sending wrong codes, so that none can be found
// by trying. A right code costs nothing, since a whole hall may share one address.
type guesses struct {
	seed maphash.Seed
	// Guessers share a fixed number of allowances, so that many of them use no more memory.
	allowances [1024]*rate.Limiter
	every      time.Duration
}

func newGuesses(atOnce int, thenEvery time.Duration) *guesses {
	g := &guesses{seed: maphash.MakeSeed(), every: thenEvery}
	for i := range g.allowances {
		g.allowances[i] = rate.NewLimiter(rate.Every(thenEvery), atOnce)
	}
	return g
}

// try runs a guess, unless its guesser has been wrong too often.
func (g *guesses) try(guesser string, guess func() error) error {
	allowance := g.allowances[maphash.String(g.seed, guesser)%uint64(len(g.allowances))]
	if allowance.Tokens() < 1 {
		return refusal.TooSoon.Say("There have been too many wrong codes. Please wait a minute, and try again.").After(g.every)
	}
	err := guess()
	if refusal.NotFound.Is(err) || refusal.NoToken.Is(err) {
		allowance.Reserve() // into debt if need be, so that guessing all at once gains nothing
	}
	return err
}

// addressOf returns where a request comes from. One IPv6 customer has a whole /64.
func addressOf(r *http.Request) string {
	from, err := netip.ParseAddrPort(r.RemoteAddr)
	if err != nil {
		return r.RemoteAddr
	}
	ip := from.Addr().Unmap()
	return netip.PrefixFrom(ip, min(ip.BitLen(), 64)).Masked().String()
}
