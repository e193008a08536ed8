package club

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"bunco/internal/refusal"
	"bunco/internal/text/tagged"
)

// maxReceipts is how many of the latest keys are remembered.
const maxReceipts = 300

// A Receipt is the first answer to a request that may be repeated. It holds no token.
type Receipt struct {
	Key         string `json:"key"`
	Fingerprint string `json:"fingerprint"`
	Result      Result `json:"result,omitzero"`
}

func digest(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:12])
}

// receipt returns the one that the request has, or else a new one for it.
func (t *Tx) receipt(c Command) (r Receipt, repeated bool, err error) {
	if t.key == "" {
		return r, false, nil
	}
	request, err := tagged.Append(nil, c)
	if err != nil {
		return r, false, refusal.Malformed.Say("That holds something that is not readable text.")
	}
	r = Receipt{Key: digest([]byte(string(t.by.Token) + " " + t.key)), Fingerprint: digest(request)}
	switch i := slices.IndexFunc(t.Receipts, func(old Receipt) bool { return old.Key == r.Key }); {
	case i < 0:
		return r, false, nil
	case t.Receipts[i].Fingerprint != r.Fingerprint:
		return r, false, refusal.KeyReused.Say("That Idempotency-Key was already used for a different action.")
	default:
		return t.Receipts[i], true, nil
	}
}

func (t *Tx) keep(r Receipt) {
	if r.Key != "" {
		r.Result.Token = ""
		t.Receipts = append(t.Receipts[max(len(t.Receipts)+1-maxReceipts, 0):], r)
	}
}

// withTokens fills in a result's tokens, which are worked out and never stored.
func (t *Tx) withTokens(c Command, r Result) Result {
	r.People = slices.Clone(r.People)
	for i, p := range r.People {
		r.People[i].Token = t.TokenOf(p.ID)
	}
	switch c := c.(type) {
	case NewLink:
		if c.Person == "" && r.Token == "" {
			r.Token = t.organisersToken()
		}
	case OpenNight:
		if n := t.Night(r.Night); n != nil && n.canOpen() { // a repeat too, in case the first got no further than the club
			t.Opens = append(t.Opens, r.Night)
		}
	}
	return r
}
