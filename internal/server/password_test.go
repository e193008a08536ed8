package server_test

import (
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bunco/internal/server"
	"bunco/internal/server/limit"
)

const password = "crème brûlée"

var knowsPassword = headers{limit.PasswordHeader: password}

func TestEveryWayToMakeAnEventTakesThePassword(t *testing.T) {
	file, err := os.ReadFile(anEventsFile)
	must(t, err)
	clubFile, err := os.ReadFile(filepath.Join("..", "..", "test", "compat", "testdata", "second", "divas.zip"))
	must(t, err)
	opens := func(file []byte) func(visitor, hosted, string) reply {
		return func(v visitor, _ hosted, given string) reply {
			var body strings.Builder
			form := multipart.NewWriter(&body)
			part, err := form.CreateFormFile("file", "supper.bunco")
			must(v.t, err)
			_, err = part.Write(file)
			must(v.t, err)
			must(v.t, form.WriteField(limit.PasswordField, given))
			must(v.t, form.Close())
			return v.post("/open", body.String(), headers{"Content-Type": form.FormDataContentType()})
		}
	}
	field := func(given string) string { return "&" + limit.PasswordField + "=" + url.QueryEscape(given) }
	for name, way := range map[string]struct {
		send  func(v visitor, e hosted, given string) reply
		keeps []string // on the page that refuses
	}{
		"new": {func(v visitor, _ hosted, given string) reply {
			return v.post("/new", "title=Ours&rules=hall&way=days"+field(given))
		}, []string{`value="Ours"`, `value="hall" checked`, `value="days" checked`, `type="password"`}},
		"again": {func(v visitor, e hosted, given string) reply {
			return v.post(e.pages+"again", "do=again&title=Next&reply=yes"+field(given), e.auth)
		}, []string{`value="Next"`, `value="yes" checked`, `type="password"`}},
		"club": {func(v visitor, _ hosted, given string) reply {
			return v.post("/club", "name=Ours&dice=cards&text=Ann"+field(given))
		}, []string{`value="Ours"`, "Ann</textarea>", `type="password"`}},
		"monthly": {func(v visitor, e hosted, given string) reply {
			return v.post(e.pages+"monthly", "do=start-club"+field(given), e.auth)
		}, []string{`type="password"`}},
		"practice":  {func(v visitor, _ hosted, given string) reply { return v.post("/try", field(given)) }, nil},
		"file":      {opens(file), []string{"choose the file again", `type="password"`}},
		"club file": {opens(clubFile), []string{"choose the file again", `type="password"`}},
		"API club": {func(v visitor, _ hosted, given string) reply {
			return v.post("/api/v1/clubs", `{"name":"Ours","dice":"cards","members":["Ann"]}`, headers{limit.PasswordHeader: given})
		}, []string{`"code":"host-password"`}},
		"API club file": {func(v visitor, _ hosted, given string) reply {
			return v.post("/api/v1/club-files", string(clubFile), headers{limit.PasswordHeader: given})
		}, []string{`"code":"host-password"`}},
		"API": {func(v visitor, _ hosted, given string) reply {
			return v.post("/api/v1/events", friday, headers{limit.PasswordHeader: given})
		}, []string{`"code":"host-password"`}},
		"API file": {func(v visitor, _ hosted, given string) reply {
			return v.post("/api/v1/event-files", string(file), headers{limit.PasswordHeader: given})
		}, []string{`"code":"host-password"`}},
	} {
		t.Run(name, func(t *testing.T) {
			s := goOnline(t, server.Config{HostPassword: password, MetricsAddr: "127.0.0.1:0"})
			v := s.visitor(t)
			e := v.host(knowsPassword)
			has(t, way.send(v, e, "").want(http.StatusForbidden), "takes a password")
			refused := way.send(v, e, "Crème brûlée").want(http.StatusForbidden)
			has(t, refused, append(way.keeps, "isn’t the password")...)
			has(t, s.metrics(t), "bunco_saves_total 1\n", "bunco_clubs 0\n")
			// As a phone may send it: with its accents apart, and a space after.
			if made := way.send(v, e, "cre\u0300me brûlée "); made.status != http.StatusCreated && made.status != http.StatusSeeOther {
				t.Errorf("the right password got %d", made.status)
			}
			lacks(t, refused+s.log.String(), "brûlée")
		})
	}
}

func TestOnlyHostsAreAskedAndOnlyWithAPassword(t *testing.T) {
	for _, set := range []string{"", password} {
		v := goOnline(t, server.Config{HostPassword: set}).visitor(t)
		e := v.host(knowsPassword)
		for path, isForHosts := range map[string]bool{"/new": true, "/open": true, e.pages + "again": true, "/": false, "/j/" + string(e.JoinCode): false} {
			if asks := strings.Contains(v.get(path, e.auth).want(http.StatusOK), "password"); asks != (isForHosts && set != "") {
				t.Errorf("with the password %q, %s asks: %v", set, path, asks)
			}
		}
		if offered := strings.Contains(v.get("/").want(http.StatusOK), "/try"); offered != (set == "") {
			t.Errorf("with the password %q, practice is offered: %v", set, offered)
		}
		v.post("/j/"+string(e.JoinCode), "name=Mo").want(http.StatusSeeOther)
	}
}
