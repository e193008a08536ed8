package club

import (
	"fmt"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
)

func init() {
	register(anyone, "Makes a link for a co-organiser, or replaces a member's.", NewLink.run)
	register(server, "Makes a token an organiser's.", GrantOrganiser.run)
}

// A Role is a kind of caller.
type Role string

// The roles. A sub's link is a Member's too.
const (
	Organiser  Role = "organiser"
	Member     Role = "member"
	serverRole Role = "server"
)

// A Caller is whoever sends a command, or reads the club.
type Caller struct {
	Role   Role
	Person PersonID
	Token  access.Token
}

// Server is the program itself.
var Server = Caller{Role: serverRole}

// maxOrganisers is the most links that a club's organisers can have. Each has a recovery code too.
const maxOrganisers = 100

// Identify returns who the tokens stand for, each once, with any organiser first.
func (s *State) Identify(tokens ...access.Token) (callers []Caller) {
	for _, token := range tokens {
		by, hash := Caller{Role: Organiser, Token: token}, token.Hash()
		if !slices.Contains(s.Organisers, hash) {
			p := s.Person(s.members[hash])
			if p == nil || p.Status == Left {
				continue
			}
			by.Role, by.Person = Member, p.ID
		}
		switch {
		case slices.ContainsFunc(callers, func(c Caller) bool { return c.Person == by.Person }):
		case by.Role == Organiser:
			callers = slices.Insert(callers, 0, by)
		default:
			callers = append(callers, by)
		}
	}
	return callers
}

// NoToken refuses someone who holds none of the club's tokens.
func NoToken() error {
	return refusal.NoToken.Say("You need your link to this club. Ask its organiser for it.")
}

// Check refuses a caller whose token has been cancelled.
func (s *State) Check(by Caller) error {
	if by != Server && !slices.Contains(s.Identify(by.Token), by) {
		return NoToken()
	}
	return nil
}

func errOrganisers() error { return refusal.NotYours.Say("Only the club’s organiser can do that.") }

// MustOrganise refuses anyone but an organiser.
func (by Caller) MustOrganise() error {
	if by.Role != Organiser {
		return errOrganisers()
	}
	return nil
}

// Runs reports whether a caller may run a night: an organiser, or that night's host.
func (s *State) Runs(by Caller, n *Night) bool {
	return by.Role == Organiser || by.Person != "" && by.Person == s.Resolve(n.Host)
}

// ownToken goes on working when its entry is merged into another.
func (s *State) ownToken(p Person) access.Token {
	return s.Key.Derive(fmt.Sprint("member ", p.ID, " ", p.Cancels))
}

// TokenOf returns the token in someone's link. It is worked out, so that an organiser can hand it to them again.
func (s *State) TokenOf(id PersonID) access.Token {
	if p := s.Person(id); p != nil {
		return s.ownToken(*p)
	}
	return ""
}

// FeedToken opens the club's calendar as a caller sees it, and nothing else. It stops working when her link does.
func (s *State) FeedToken(by Caller) access.Token {
	if by.Role == Organiser {
		return s.Key.Derive(fmt.Sprint("calendar ", s.Cancels))
	}
	return s.TokenOf(by.Person).Derive("calendar")
}

// FeedReader returns whose calendar a token opens. It reports false if there is none.
func (s *State) FeedReader(token access.Token) (Caller, bool) {
	readers := []Caller{{Role: Organiser}}
	for _, p := range slices.Concat(s.With(Regular), s.With(Sub)) {
		readers = append(readers, Caller{Role: Member, Person: p.ID})
	}
	if i := slices.IndexFunc(readers, func(by Caller) bool { return s.FeedToken(by).Hash() == token.Hash() }); i >= 0 {
		return readers[i], true
	}
	return Caller{}, false
}

// SeesAddress reports whether a caller may see someone's phone number, e-mail and home. Someone who has left has no say in the club's choice.
func (s *State) SeesAddress(by Caller, p *Person) bool {
	return by.Role == Organiser || by.Person == p.ID || s.ShareAddresses && p.Status != Left
}

// PlaceFor is [State.PlaceOf] for one caller. A host's home is told to all only for the coming night.
func (s *State) PlaceFor(by Caller, n *Night) string {
	if host := s.Person(n.Host); host != nil && n.Where+s.Usual.Where == "" && !s.SeesAddress(by, host) && n != s.Coming() {
		return host.Name + "’s"
	}
	return s.PlaceOf(n)
}

// GuestAt returns someone's place on the list of a night's event. It reports false if they have none.
func (s *State) GuestAt(n *Night, id PersonID) (event.NightRow, bool) {
	if e := s.Events[n.ID]; e != nil && id != "" {
		for _, row := range e.Rows {
			if row.Guest != "" && s.Resolve(row.Member) == s.Resolve(id) {
				return row, true
			}
		}
	}
	return event.NightRow{}, false
}

// NightTokens returns what a caller holds in a night's event, with the host's first if they run it.
func (s *State) NightTokens(by Caller, n *Night) (tokens []access.Token) {
	switch {
	case by.Role == Organiser:
		return []access.Token{s.organisersNightToken(n)}
	case s.Runs(by, n):
		tokens = append(tokens, s.hostsNightToken(n))
	}
	return append(tokens, s.PlayersToken(n, by.Person))
}

func (s *State) organisersNightToken(n *Night) access.Token {
	return s.Key.Derive(fmt.Sprint("organiser ", n.ID, " ", s.Cancels))
}

func (s *State) hostsNightToken(n *Night) access.Token {
	return s.TokenOf(n.Host).Derive("host " + string(n.ID))
}

// PlayersToken is someone's token in a night's event.
func (s *State) PlayersToken(n *Night, id PersonID) access.Token {
	return s.TokenOf(id).Derive("player " + string(n.ID))
}

// NewLink makes another link for an organiser, or a new one for a member in place of the old.
type NewLink struct {
	Person PersonID `json:"person,omitzero" doc:"If left out, the link is an organiser's."`
	Cancel bool     `json:"cancel,omitzero" doc:"Every other organiser's link stops working."`
}

// GrantOrganiser is for "bunco host-link".
type GrantOrganiser struct{ Token access.Token }

func (NewLink) Type() record.Type        { return "new-link" }
func (GrantOrganiser) Type() record.Type { return "grant-organiser" }

func (c NewLink) run(t *Tx) error {
	if c.Person != "" {
		return t.relink(c.Person)
	}
	if err := t.by.MustOrganise(); err != nil {
		return err
	}
	if c.Cancel {
		t.Organisers = nil
		t.Cancels++
	}
	t.result.Token = t.organisersToken()
	return t.grantOrganiser(t.result.Token)
}

// organisersToken mixes in the club's key, so that a cancelled link does not give away the one that replaced it.
func (t *Tx) organisersToken() access.Token {
	if t.key == "" {
		return t.env.NewToken()
	}
	return t.Key.Derive("link " + string(t.by.Token.Derive(t.key)))
}

func (t *Tx) relink(id PersonID) error {
	p, err := t.ownPerson(id)
	if err != nil {
		return err
	}
	for i := range t.People {
		if t.Resolve(t.People[i].ID) == p.ID {
			t.People[i].Cancels++
		}
	}
	p.Mail = "" // whoever had the old link may have given the address
	t.result.People = []Joined{{ID: p.ID, Name: p.Name}}
	return nil
}

func (c GrantOrganiser) run(t *Tx) error {
	// Someone who is locked out must get in even if the club has its fill of links.
	t.Organisers = t.Organisers[max(len(t.Organisers)+2-2*maxOrganisers, 0):]
	return t.grantOrganiser(c.Token)
}

func (d *Details) grantOrganiser(token access.Token) error {
	if len(d.Organisers) >= 2*maxOrganisers {
		return refusal.Full.Say("A club can have %d organisers’ links. Please cancel the earlier ones as you make this one.", maxOrganisers)
	}
	d.Organisers = append(d.Organisers, hostHashes(token)...)
	return nil
}

// hostHashes are those of a token and of its recovery code.
func hostHashes(token access.Token) []access.Hash {
	return []access.Hash{token.Hash(), access.Token(token.RecoveryCode()).Hash()}
}
