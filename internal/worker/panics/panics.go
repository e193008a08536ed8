// Package panics keeps a fault in one event, page or stream from stopping the server.
package panics

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// ErrPanic is wrapped by the errors that Contain makes.
var ErrPanic = errors.New("panic")

// Contain turns a panic into an error with its stack. It must be deferred.
func Contain(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("%w: %v\n%s", ErrPanic, p, debug.Stack())
	}
}
