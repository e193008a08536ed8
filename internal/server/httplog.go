package server

import (
	"context"
	"log/slog"
	"regexp"
	"strings"
)

var (
	// Scanners and dropped phones cause these all day, and there is nothing to fix.
	noise = regexp.MustCompile(`^(http: TLS handshake error|http2: (server|received GOAWAY)|timeout waiting for)`)
	// private is an address, or something that a visitor sent.
	private = regexp.MustCompile(`\d+\.\d+\.\d+\.\d+(:\d+)?|\[[0-9a-fA-F:.]+(%[^\]]+)?\]:\d+|"(\\.|[^"\\])*"`)
)

// httpLog passes on net/http's error log, with visitors' addresses and input redacted.
type httpLog struct{ log *slog.Logger }

func (h httpLog) Write(line []byte) (int, error) {
	level := slog.LevelError
	if noise.Match(line) {
		level = slog.LevelDebug
	}
	if ctx := context.Background(); h.log.Enabled(ctx, level) {
		h.log.Log(ctx, level, "a connection failed", "error", private.ReplaceAllString(strings.TrimSpace(string(line)), "…"))
	}
	return len(line), nil
}
