package api_test

import (
	"fmt"
	"strings"
	"testing"
)

type (
	listed struct {
		ID, Name, Email, Reply string
		Present, Paid          bool
	}
	links struct {
		JoinCode  string   `json:"join_code"`
		PadTokens []string `json:"pad_tokens"`
	}
	signedUp struct {
		Event  string
		Player struct{ ID, Name, Token string }
		Party  []struct{ ID, Token string }
	}
)

func (p *party) guests() string {
	p.Helper()
	return fmt.Sprint(decode[struct{ Guests []listed }](p.T, p.get("/guests")).Guests)
}

func (p *party) links() links {
	p.Helper()
	return decode[links](p.T, p.get("/links"))
}

func TestAProgramTakesAPartyFromTheInvitationToThePayout(t *testing.T) {
	p := start(t).party("tallied", 0, "")
	p.do(p.Host, `{"type":"set-rules","preset":"hall","rules":{"games":1,"rounds":1,"seating":"signup"}}`)
	p.do(p.Host, `{"type":"set-invitation","title":"Supper","day":"2099-03-06","time":"19:00","zone":"America/Toronto","where":"The hall"}`)
	p.do(p.Host, `{"type":"set-wanted","wanted":[{"name":"mains","count":2}]}`)
	p.do(p.Host, `{"type":"set-pot","buy_in":5,"prizes":[{"for":"points","places":[{"percent":50}]}],"door":{"name":"A plant","worth":{"amount":1}}}`)
	p.do(p.Host, `{"type":"import","text":"Ann <ann@example.org>\nBea","reply":"invited"}`)

	invitation := "/api/v1/invitations/" + p.links().JoinCode
	if got := p.call("GET", invitation, "", "").is(200).body; !strings.Contains(got, `"starts":"2099-03-06T19:00:00-05:00"`) {
		t.Errorf("the invitation is %s", got)
	}
	reply := `{"type":"first-reply","answer":"yes","people":[{"name":"Cy"},{"name":"Di"}]}`
	cy := decode[signedUp](t, p.call("POST", invitation+"/actions", "", reply).is(200).body)
	p.do(cy.Party[0].Token, `{"type":"bring","player":%q,"name":"Pie","course":"mains"}`, cy.Party[0].ID)
	for _, id := range []string{"p1", "p2", cy.Player.ID, cy.Party[0].ID} {
		p.do(p.Host, `{"type":"check-in","player":%q,"on":true}`, id)
		p.do(p.Host, `{"type":"mark-paid","player":%q,"on":true}`, id)
	}
	equal(t, "guests", p.guests(), "[{p1 Ann ann@example.org yes true true} {p2 Bea  yes true true} {p4 Cy  yes true true} {p5 Di  yes true true}]")
	if got := p.get("/details"); !strings.Contains(got, `"cook":"Di","dish":{"name":"Pie"`) || !strings.Contains(got, `"called":"Bunko"`) {
		t.Errorf("the details are %s", got)
	}

	p.next().do(p.links().PadTokens[0], `{"type":"sheet","round":1,"table":1,"points":[21,3],"final":true}`)
	p.do(p.Host, `{"type":"award","name":"Door prize (A plant)"}`)
	money := decode[struct {
		Pot, Leftover float64
		Payouts       []struct{ Amount float64 }
	}](t, p.get("/money"))
	equal(t, "money", fmt.Sprint(money), "{20 9 [{5} {5} {1}]}")

	copied := p.call("POST", p.path("/copies"), p.Host, `{"title":"Again"}`, "Idempotency-Key", "k").is(201).body
	equal(t, "the copy, asked for again", p.call("POST", p.path("/copies"), p.Host, `{"title":"Again"}`, "Idempotency-Key", "k").is(201).body, copied)
	p.do(p.Host, `{"type":"delete"}`)
	p.call("GET", p.path(""), p.Host, "").refused(404, "not-found")
}

func TestJoiningWithTheCode(t *testing.T) {
	p := start(t).party("rolled", 0, "")
	p.do(p.Host, `{"type":"import","text":"Ann"}`)
	code := p.links().JoinCode
	join := func(fields string, headers ...string) answer {
		return p.call("POST", "/api/v1/join", "", `{"code":"`+code+`",`+fields+`}`, headers...)
	}
	join(`"name":"ann"`).refused(409, "namesake")
	join(`"name":"ann","namesake":"perhaps"`).refused(422, "malformed")
	join(`"name":" "`).refused(422, "malformed")
	p.call("POST", "/api/v1/join", "", `{"code":"BBBBBBBB","name":"Mo"}`).refused(404, "not-found")
	equal(t, "Ann’s place", decode[signedUp](t, join(`"name":"ann","namesake":"me"`).is(201).body).Player.ID, "p1")

	first := join(`"name":"Mo"`, "Idempotency-Key", "a secret of Mo’s").is(201).body
	p.restart()
	equal(t, "the second answer", join(`"name":"Mo"`, "Idempotency-Key", "a secret of Mo’s").is(201).body, first)
	join(`"name":"Nan"`, "Idempotency-Key", "a secret of Mo’s").refused(422, "key-reused")
	p.do(decode[signedUp](t, first).Player.Token, `{"type":"rename","player":"p2","name":"Maureen"}`)
	equal(t, "guests", p.guests(), "[{p1 Ann  yes false false} {p2 Maureen  yes false false}]")
}

func TestThePartysActionsCheckTheirInput(t *testing.T) {
	p := start(t).party("tallied", 4, "")
	for _, action := range []string{
		`"set-wanted","wanted":[{"name":"mains","count":-1}]`, `"set-invitation","title":"Ours","day":"2099-02-30","zone":"UTC"`,
		`"set-pot","buy_in":5.001`, `"set-pot","prizes":[{"for":"luck","places":[{}]}]`, `"import","text":"Mo","reply":"no"`,
		`"reply","answer":"perhaps","people":[{"name":"Mo"}]`, `"bring","player":"p1","diets":["paleo"]`, `"set-rules","preset":"ours"`,
	} {
		p.post(p.Host, `{"type":`+action+`}`).is(422)
	}
}
