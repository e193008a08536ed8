package server_test

import (
	"net/http"
	"net/url"
	"testing"
	"time"

	"bunco/internal/server"
)

func TestEachChangeToTheInvitationReplacesItsCalendarEntry(t *testing.T) {
	config := server.Config{DataDir: t.TempDir()}
	s := goOnline(t, config)
	e := s.visitor(t).host()
	nextMonth := time.Now().AddDate(0, 1, 0)
	day := func(n int) string { return nextMonth.AddDate(0, 0, n).Format(time.DateOnly) }
	form := url.Values{"do": {"set-invitation"}, "title": {"Friday"}, "zone": {"UTC"}}
	for _, step := range []struct{ field, value, sequence string }{
		{"day", day(1), "1"},
		{"capacity", "12", "1"},
		{"day", day(8), "2"},
		{"day", day(1), "3"},
		{"time", "19:00", "4"},
		{"where", "The hall", "5"},
		{"title", "Bunco night", "6"},
	} {
		form.Set(step.field, step.value)
		s.visitor(t).post(e.pages+"invitation", form.Encode(), e.auth).want(http.StatusSeeOther)
		s.stop()
		s = goOnline(t, config)
		has(t, s.visitor(t).get("/i/"+string(e.JoinCode)+"/bunco.ics").want(http.StatusOK),
			"\r\nSEQUENCE:"+step.sequence+"\r\n", "\r\nUID:"+string(e.ID)+"@bunco\r\n", "\r\nORGANIZER;CN=Bunco:mailto:")
	}
}
