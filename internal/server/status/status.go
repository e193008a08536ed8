// Package status maps refusals to HTTP statuses and headers.
package status

import (
	"cmp"
	"math"
	"net/http"
	"strconv"

	"bunco/internal/refusal"
)

// statuses omits the reasons that depend on the state of the game, which are all 409.
var statuses = map[refusal.Reason]int{
	refusal.Unreadable:   http.StatusBadRequest,
	refusal.Malformed:    http.StatusUnprocessableEntity,
	refusal.BadRules:     http.StatusUnprocessableEntity,
	refusal.InDoubt:      http.StatusUnprocessableEntity,
	refusal.KeyReused:    http.StatusUnprocessableEntity,
	refusal.TooLarge:     http.StatusRequestEntityTooLarge,
	refusal.NoToken:      http.StatusUnauthorized,
	refusal.NotYours:     http.StatusForbidden,
	refusal.HostPassword: http.StatusForbidden,
	refusal.NotFound:     http.StatusNotFound,
	refusal.WrongMethod:  http.StatusMethodNotAllowed,
	refusal.TooSoon:      http.StatusTooManyRequests,
	refusal.NotSaved:     http.StatusServiceUnavailable,
	refusal.MaybeSaved:   http.StatusServiceUnavailable,
	refusal.Internal:     http.StatusInternalServerError,
}

// Of returns a refusal's status.
func Of(r *refusal.Error) int { return cmp.Or(statuses[r.Reason], http.StatusConflict) }

// SetRetryAfter tells the client when to try again, if that is known.
func SetRetryAfter(h http.Header, r *refusal.Error) {
	if r.RetryAfter > 0 {
		h.Set("Retry-After", strconv.Itoa(int(math.Ceil(r.RetryAfter.Seconds()))))
	}
}
