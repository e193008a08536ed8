package api_test

import (
	"bufio"
	"net/http"
	"strings"
	"testing"
)

const annsRow = `{"name":"Ann Lee","email":"private@example.org","dish":"Soup","phone":"555 0101","note":"Owes for May","paid":true}`

func (p *party) joinAs(name, namesake string, headers ...string) answer {
	p.Helper()
	return p.call("POST", "/api/v1/join", "", `{"code":"`+p.links().JoinCode+`","name":"`+name+`","namesake":"`+namesake+`"}`, headers...)
}

func (p *party) firstState(token string) string {
	p.Helper()
	res, err := p.client.Do(p.request("GET", p.path("/stream"), token, ""))
	if err != nil {
		p.Fatal(err)
	}
	defer res.Body.Close()
	for lines := bufio.NewScanner(res.Body); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "data:") {
			return lines.Text()
		}
	}
	p.Fatalf("the stream answered %d, with no state", res.StatusCode)
	return ""
}

func TestAClaimReadsNothingThatTheHostEntered(t *testing.T) {
	p := start(t).party("typed", 3, "")
	p.do(p.Host, `{"type":"import","people":[%s]}`, strings.Replace(annsRow, "Ann Lee", "Sue Ray", 1))
	p.do(p.Host, `{"type":"reply","answer":"yes","people":[{"id":"p4","name":"Sue Ray"},{"name":"Zebedee","only_eating":true}]}`)
	invitation := "/api/v1/invitations/" + p.links().JoinCode
	seen := p.call("POST", invitation+"/actions", "", `{"type":"first-reply","answer":"yes","people":[{"name":"Sue"}],"namesake":"me"}`).is(200).body
	token := decode[signedUp](t, seen).Player.Token
	for range 2 { // before play, and during it
		seen += p.firstState(token) + p.call("GET", invitation, "", "").is(200).body
		for _, route := range []string{"", "/record", "/results", "/messages", "/details"} {
			seen += p.call("GET", p.path(route), token, "").is(200).body
		}
		for _, route := range []string{"/guests", "/money", "/links", "/file"} {
			p.call("GET", p.path(route), token, "").refused(403, "not-yours")
		}
		for file, status := range map[string]int{"results.csv": 200, "scorecards.csv": 200, "guests.csv": 403, "guests.xlsx": 403, "event": 403} {
			res, err := p.client.Do(p.request("GET", "/e/"+p.ID+"/download/"+file, "", "", "Cookie", "bunco_"+p.ID+"="+token))
			if err != nil {
				t.Fatal(err)
			}
			var body strings.Builder
			if _, err := bufio.NewReader(res.Body).WriteTo(&body); err != nil || res.Body.Close() != nil {
				t.Fatal(err)
			}
			equal(t, file, res.StatusCode, status)
			seen += body.String()
		}
		if p.state().Phase == "signup" {
			p.next()
		}
	}
	for _, private := range []string{"private@example.org", "555 0101", "Owes for May", `"paid":true`, "Zebedee"} {
		equal(t, "the host reads "+private, strings.Contains(p.get("/guests"), private), true)
		equal(t, "the claim reads "+private, strings.Contains(seen, private), false)
	}
}

func TestAWaitingTokenWorksOnceTheHostConfirmsIt(t *testing.T) {
	p := start(t).party("typed", 1, "")
	first := p.joinAs("ann", "me", "Idempotency-Key", "a secret").is(http.StatusAccepted).body
	token := decode[struct{ Waiting guest }](t, first).Waiting.Token
	p.call("GET", p.path(""), token, "").refused(401, "no-token")
	p.restart()
	equal(t, "the second answer", p.joinAs("ann", "me", "Idempotency-Key", "a secret").is(http.StatusAccepted).body, first)
	p.do(p.Host, `{"type":"confirm-claim","claim":"p1.1"}`)
	p.restart()
	p.call("GET", p.path(""), token, "").is(200)
	p.do(p.Host, `{"type":"undo-claim","claim":"p1.1"}`)
	p.restart()
	p.call("GET", p.path(""), token, "").refused(401, "no-token")
	p.call("GET", p.path(""), p.token("p1"), "").is(200)
}

func TestClosedSignupsRefuseTheJoinCode(t *testing.T) {
	p := start(t).party("typed", 1, "")
	p.do(p.Host, `{"type":"set-signups","open":false}`)
	p.joinAs("Mo", "other").refused(409, "signups-closed")
	p.call("POST", "/api/v1/invitations/"+p.links().JoinCode+"/actions", "", `{"type":"first-reply","answer":"yes","people":[{"name":"Mo"}]}`).refused(409, "signups-closed")
	p.do(p.token("p1"), `{"type":"remove-player","player":"p1"}`)
	equal(t, "guests", p.guests(), "[{p1 Ann  no false false}]")
}

func TestAMergeOutlastsARestartAndAMove(t *testing.T) {
	p := start(t).party("typed", 0, "")
	p.do(p.Host, `{"type":"import","people":[%s,{"name":"Nancy","email":"nancy@example.org","dish":"Pie","paid":true}]}`, annsRow)
	p.do(p.Host, `{"type":"set-pot","buy_in":5}`)
	nancy := decode[signedUp](t, p.joinAs("Nancy", "me").is(201).body).Player
	before := p.get("/guests")
	p.do(p.Host, `{"type":"merge","player":"p1","with":"p2"}`)
	p.restart()
	p.call("GET", p.path("?as=p1"), nancy.Token, "").is(200)

	moved := decode[*party](t, p.call("POST", "/api/v1/event-files", "", p.get("/file")).is(201).body)
	moved.site = p.site
	for _, want := range []string{"Nancy", "nancy@example.org", "private@example.org", "Soup", "Pie", "555 0101", "Owes for May", `"pot":10`} {
		equal(t, "the moved event has "+want, strings.Contains(moved.get("/guests")+moved.get("/money"), want), true)
	}

	p.do(p.Host, `{"type":"unmerge","player":"p2"}`)
	p.restart()
	equal(t, "guests", p.get("/guests"), before)
	p.call("GET", p.path("?as=p2"), nancy.Token, "").is(200)
}
