package server_test

import (
	"archive/zip"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/server/qrcode"
)

// secrets is some of their names, which add up as roles do.
type secrets string

const (
	joinCode     secrets = "the join code;"
	recoveryCode secrets = "the recovery code;"
	padLink      secrets = "table 1’s link;"
	watchLink    secrets = "the watching link;"
	annsAddress  secrets = "Ann’s address;"
)

// A secret is one way of writing something that only some may see.
type secret struct {
	name    secrets
	written string
	text    string
	who     roles
}

func (s secret) String() string { return strings.TrimSuffix(string(s.name), ";") + s.written }

func (s secret) isIn(text string) bool { return strings.Contains(text, s.text) }

// secretsOf says who may see what.
func (p *party) secretsOf(row event.Details, at stage) (all []secret) {
	plain := func(name secrets, text any, who roles) { all = append(all, secret{name, "", fmt.Sprint(text), who}) }
	drawn := func(name secrets, path string, who roles) {
		drawing, _, err := qrcode.Path(publicURL + path)
		must(p.t, err)
		all = append(all, secret{name, " as a QR code", drawing, who})
	}
	spaced := func(name secrets, code access.Code, who roles) {
		all = append(all, secret{name, " in groups", code.Spaced(), who})
	}
	link := func(role roles) string { return access.LinkPath(row.ID, p.callers[role].Token) }

	plain("the host’s link;", p.callers[host].Token, host)
	plain("Ann’s link;", p.callers[ann].Token, ann)
	drawn("Ann’s link;", link(ann), ann)
	plain("Bea’s link;", p.callers[bea].Token, bea)
	plain("Eve’s link;", p.callers[eve].Token, eve)
	plain("Ida’s link;", p.callers[ida].Token, ida)
	plain(padLink, p.callers[pad].Token, host+pad)
	drawn(padLink, link(pad), host+pad)
	plain("table 2’s link;", p.callers[otherPad].Token, host+otherPad)
	plain("the screen’s link;", p.callers[screen].Token, host+screen)
	plain("the door’s link;", p.callers[door].Token, host+door)
	drawn("the door’s link;", link(door), host)
	plain(watchLink, p.callers[watcher].Token, host+watcher)
	drawn(watchLink, link(watcher), host+watcher)

	// A player may pass the invitation on.
	plain(joinCode, row.JoinCode, host+screen+players)
	spaced(joinCode, row.JoinCode, host+screen)
	drawn(joinCode, "/j/"+string(row.JoinCode), host+screen)
	drawn("the invitation;", "/i/"+string(row.JoinCode), host)
	spaced("table 1’s code;", row.SharedKey.PadCode(1), host)
	plain(recoveryCode, p.callers[host].Token.RecoveryCode(), host)
	spaced(recoveryCode, p.callers[host].Token.RecoveryCode(), host)

	plain(annsAddress, "ann.private", host+ann)
	plain("Eve’s address;", "eve.private", host+eve)
	plain("the address that the host gave for Bea;", "bea.private", host)
	plain("the address that the host gave for Jo;", "jo.private", host)

	plain("Ann’s phone number;", "555 0199", host)
	plain("the host’s note on Ann;", "A private note", host)
	plain("a giver’s name;", "A private giver", host)
	plain("the size of a gift;", "4,321", host)
	plain("the shared key;", row.SharedKey, nobody)
	plain("the webhook’s token;", webhookToken, nobody)
	plain("the mail key;", row.MailKey, nobody)
	plain("the proof in Ann’s mail;", p.proof("p1"), nobody)
	plain("the proof in Eve’s mail;", p.proof("p5"), nobody)
	if at == (stage{rules.Rolled, game.Finished}) {
		plain("the dice seed;", row.Seed, insiders)
	} else {
		plain("the dice seed;", row.Seed, nobody)
	}
	return all
}

// leaks lists the secrets in an answer that a role may not see, and notes the others.
func (p *party) leaks(role roles, a answer, shows secrets) (faults []string) {
	text := a.text(p.t)
	for _, s := range p.secrets {
		switch {
		case !s.isIn(text):
		case s.who.has(role) || strings.Contains(string(shows), string(s.name)):
			p.mu.Lock()
			p.found[s.String()] = true
			p.mu.Unlock()
		default:
			faults = append(faults, "the answer gives away "+s.String())
		}
	}
	return faults
}

var tokenLike = regexp.MustCompile(fmt.Sprintf(`[\w-]{%d,}`, access.TokenLength))

// linksIn returns who the working tokens in an answer stand for, even ones just made.
func (p *party) linksIn(a answer) (found []access.Identity) {
	rows := p.rows()
	for _, word := range tokenLike.FindAllString(a.text(p.t), -1) {
		token := access.Token(word)
		if i := slices.IndexFunc(rows.Grants, func(g access.Grant) bool { return g.Hash == token.Hash() }); i >= 0 {
			found = append(found, rows.Grants[i].Identity)
		}
	}
	return found
}

// text is an answer's headers and body, with a spreadsheet unpacked.
func (a answer) text(t *testing.T) string {
	var all strings.Builder
	must(t, a.header.Write(&all))
	all.WriteString(a.body)
	if strings.HasPrefix(a.body, "PK") {
		archive, err := zip.NewReader(strings.NewReader(a.body), int64(len(a.body)))
		must(t, err)
		for _, file := range archive.File {
			part, err := file.Open()
			must(t, err)
			content, err := io.ReadAll(part)
			must(t, err)
			all.Write(content)
		}
	}
	return all.String()
}

// wantAllFound shows that the search works: it has met each secret where it belongs.
func (s *site) wantAllFound(t *testing.T) {
	for _, p := range s.parties {
		for _, secret := range p.secrets {
			if secret.who != nobody && !s.found[secret.String()] {
				t.Errorf("%s was never found, even by %s", secret, secret.who)
			}
		}
	}
}

func TestTheSearchForSecretsFindsThem(t *testing.T) {
	t.Parallel()
	p := newSite(t).party(t, rolling)
	open := func(path string) answer {
		return p.send(host, request{method: http.MethodGet, path: p.fill(path, host)}, "")
	}
	for want, a := range map[string]answer{
		"the shared key":                        {body: p.stored()},
		"the mail key":                          {body: p.stored()},
		"the webhook’s token":                   {body: p.stored()},
		"the dice seed":                         {body: p.stored()},
		"the proof in Ann’s mail":               {body: access.MailPath(p.event.ID, "p1", p.proof("p1"), "stop")},
		"the host’s link":                       open("/go/{event}/{token}"),
		"the join code as a QR code":            open("/e/{event}/links"),
		"the address that the host gave for Jo": open("/e/{event}/download/guests.xlsx"),
	} {
		if got := p.leaks(watcher, a, ""); !slices.Contains(got, "the answer gives away "+want) {
			t.Errorf("shown to a watcher, %s was missed among %q", want, got)
		}
	}
	if got := p.linksIn(open("/go/{event}/{token}")); !slices.Contains(got, p.callers[host].Identity) {
		t.Errorf("the host’s cookie holds links for %v", got)
	}
}
