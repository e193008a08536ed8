package server

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAPanicIsLoggedWithoutTheVisitor(t *testing.T) {
	var logged strings.Builder
	s := &Server{log: slog.New(slog.NewTextHandler(&logged, nil))}
	site := httptest.NewUnstartedServer(nil)
	site.Config = s.httpServer(t.Context(), http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		panic("a fault near [2001:db8::1]:80")
	}))
	site.Start()
	r, err := http.NewRequestWithContext(t.Context(), http.MethodGet, site.URL, nil)
	if err != nil {
		t.Fatal(err)
	}
	if res, err := site.Client().Do(r); err == nil {
		_, _ = io.Copy(t.Output(), res.Body)
		res.Body.Close()
	}
	site.Close()
	if got := logged.String(); !strings.Contains(got, "level=ERROR") || !strings.Contains(got, "panic serving …: a fault near …") {
		t.Errorf("the log says: %s", got)
	}
}
