package web_test

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"bunco/internal/bunco/game"
	"bunco/internal/format/roster"
)

// takeAway follows the host's pages to the event's file.
func (h *hall) takeAway() []byte {
	h.t.Helper()
	h.host.open(h.page("host")).want(http.StatusOK, "Move this event")
	h.host.open(h.page("move")).want(http.StatusOK, "Download this event", "separate copy")
	r, err := http.NewRequestWithContext(h.t.Context(), http.MethodGet, h.url+h.page("download/event"), nil)
	must(h.t, err)
	answer, err := h.host.client.Do(r)
	must(h.t, err)
	defer answer.Body.Close()
	file, err := io.ReadAll(answer.Body)
	must(h.t, err)
	return file
}

func (v *visitor) bring(file []byte) screen {
	v.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile("file", "night.bunco")
	must(v.t, err)
	_, err = part.Write(file)
	must(v.t, err)
	must(v.t, form.Close())
	r, err := http.NewRequestWithContext(v.t.Context(), http.MethodPost, v.url+v.open("/open").form("Open it").action, &body)
	must(v.t, err)
	r.Header.Set("Content-Type", form.FormDataContentType())
	answer, err := v.client.Do(r)
	must(v.t, err)
	defer answer.Body.Close()
	root, err := html.Parse(answer.Body)
	must(v.t, err)
	return screen{v, answer.StatusCode, answer.Request.URL.RequestURI(), root, answer.Header}
}

func TestGuestsTakeTheirOwnSeatsAgainMidNight(t *testing.T) {
	h := newSite(t).hall("tallied", "", "Ann Bea Cyd Dot Eve Ann")
	h.do(game.NextRound{Target: 4})
	h.players["p1"].open(h.page("download/event")).want(http.StatusForbidden)
	h.visitor().open(h.page("download/event")).want(http.StatusUnauthorized)

	laptop := newSite(t)
	arrived := laptop.visitor().bring(h.takeAway()).want(http.StatusOK, "Your event is here", "6 guests", "left behind is separate", "Ann (2)", "new table cards")
	for _, c := range []struct{ typed, yes, id string }{{"ann (2)", "Yes, that’s me", "p6"}, {"bea", "Yes, that’s me", "p2"}, {"Ann", "Yes, Ann", "p1"}} {
		door := laptop.visitor().open(arrived.value("join-link")).want(http.StatusOK, "your own seat")
		asked := door.form("Join").with("name", c.typed).send().want(http.StatusConflict, "Is that you?")
		seated := asked.form(c.yes).send().want(http.StatusOK, "Roll for 4s")
		if !strings.HasSuffix(seated.address, "/play/"+c.id) {
			t.Errorf("%s is at %s, want %s", c.typed, seated.address, c.id)
		}
	}
	newcomer := laptop.visitor().open(arrived.value("join-link")).form("Join").with("name", "Mo").send()
	if !strings.HasSuffix(newcomer.address, "/play/p7") {
		t.Errorf("a newcomer is at %s", newcomer.address)
	}
}

func TestThePagesSayWhyAnEventCannotMove(t *testing.T) {
	s := newSite(t)
	h := s.hall("rolled", "", eight)
	h.host.open(h.page("move")).want(http.StatusOK, "Move it before you start")
	file := h.takeAway()
	h.do(game.NextRound{})
	h.host.open(h.page("move")).want(http.StatusOK, "cannot move until it has finished").wantNo("Download this event")

	s.visitor().bring(nil).wantRefusal(http.StatusUnprocessableEntity).want(http.StatusUnprocessableEntity, "choose the event’s file first")
	s.visitor().bring(file[:len(file)/2]).wantRefusal(http.StatusBadRequest).want(http.StatusBadRequest, "download it again", "Open it")
	// Larger than any other form may be, and so refused only for what it is.
	s.visitor().bring(make([]byte, 2*roster.MaxFile)).want(http.StatusBadRequest, "not an event’s file")
}
