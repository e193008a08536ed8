package lean_test

import (
	"context"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"bunco/internal/worker/lean"
	"bunco/test/testwait"
)

func TestGuardStopsOnlyWorkThatKeepsItsMemory(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(120))
	if lean.Guard(t.Context(), 16<<20, func(context.Context) { runtime.GC() }) {
		t.Error("work that kept nothing was stopped")
	}
	outgrew := lean.Guard(t.Context(), 16<<20, func(ctx context.Context) {
		kept := make([]byte, 32<<20)
		runtime.GC()
		select {
		case <-ctx.Done():
		case <-time.After(testwait.Limit()):
		}
		runtime.KeepAlive(kept)
	})
	if after := debug.SetGCPercent(120); !outgrew || after != 120 {
		t.Errorf("outgrew is %v, and GOGC is left at %d", outgrew, after)
	}
}
