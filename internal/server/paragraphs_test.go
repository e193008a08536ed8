package server_test

import (
	"net/http"
	"strings"
	"testing"

	"bunco/internal/server"
)

func TestAMessageKeepsItsParagraphsInAStream(t *testing.T) {
	v := goOnline(t, server.Config{}).visitor(t)
	e := v.host()
	v.post(e.api+"/actions", `{"type":"next-round"}`, e.auth).want(http.StatusOK)
	v.post(e.api+"/actions", `{"type":"say","table":1,"text":"Good luck!\r\n\r\nBring pie."}`, e.auth).want(http.StatusOK)
	stream := v.get(e.pages+"threads/1", e.auth, headers{"Accept": "text/event-stream"})
	var view strings.Builder
	for line := ""; line != "\n"; {
		var err error
		line, err = stream.body.ReadString('\n')
		must(t, err)
		view.WriteString(strings.TrimPrefix(line, "data: "))
	}
	has(t, view.String(), "Good luck!\n\nBring pie.")
}
