package limit

import (
	"net/http"

	"bunco/internal/refusal"
)

const (
	// MaxHead is for [http.Server.MaxHeaderBytes]. It is twice what nginx takes for one header, such as the cookies.
	MaxHead    = 16 << 10
	maxHeaders = 100
)

// Head refuses a request with so many headers that it would hold many times its own size.
func Head(r *http.Request) error {
	count := 0
	for _, values := range r.Header {
		count += len(values)
	}
	if count > maxHeaders {
		return refusal.TooLarge.Say("A request can have at most %d headers.", maxHeaders)
	}
	return nil
}
