package club

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
	"bunco/internal/text/people"
)

func init() {
	register(organiser, "Adds a member or a sub. A name like one that is there is asked about.", AddPerson.run)
	register(organiser, "Adds a list of people, and updates those on it who are here already.", Import.run)
	register(anyone, "Changes what is known of someone. A member may change all of her own but her status.", SetPerson.run)
}

// A PersonID names one of a club's people for good.
type PersonID = event.MemberID

// A Status is what someone is to the club.
type Status string

// The statuses. Nobody is ever removed, so that the nights that they played keep their name.
const (
	Regular Status = "member"
	Sub     Status = "sub"
	Left    Status = "left"
)

// A Person is a member, a sub, or someone who was one.
type Person struct {
	ID     PersonID `json:"id"`
	Name   string   `json:"name"`
	Status Status   `json:"status"`
	Since  Day      `json:"since,omitzero"` // when she was added
	// Former names still match a night's walk-in, who is known only by name.
	Former     []string `json:"former,omitempty"`
	MergedInto PersonID `json:"merged_into,omitzero"`
	Gave       Gift     `json:"gave,omitzero"` // to the entry that it is merged into

	Email     guests.Email `json:"email,omitzero"`
	Phone     string       `json:"phone,omitzero"`
	Place     string       `json:"place,omitzero"` // where she hosts
	NoHosting bool         `json:"no_hosting,omitzero"`

	Mail    guests.MailState `json:"mail,omitzero"`
	Asks    int              `json:"asks,omitzero"`    // how often a confirmation has been mailed since the last was answered
	Unsent  string           `json:"unsent,omitzero"`  // why the latest mail did not go
	Cancels int              `json:"cancels,omitzero"` // how often her link has been replaced
}

const mostFormerNames = 10

// Resolve returns whom an entry is now, after any merges.
func (s *State) Resolve(id PersonID) PersonID {
	for range s.People { // so that a loop in a damaged club ends
		if p := s.byID[id]; p == nil || p.MergedInto == "" {
			break
		}
		id = s.byID[id].MergedInto
	}
	return id
}

// Person returns whom an entry is now, or nil.
func (s *State) Person(id PersonID) *Person { return s.byID[s.Resolve(id)] }

// Label is someone's name, told apart from anyone else's.
func (s *State) Label(id PersonID) string { return s.labels[s.Resolve(id)] }

// With returns the people who have a status, by name.
func (s *State) With(status Status) (found []*Person) {
	for i := range s.People {
		if p := &s.People[i]; p.Status == status && p.MergedInto == "" {
			found = append(found, p)
		}
	}
	names.Sort(found, func(p *Person) string { return s.labels[p.ID] })
	return found
}

// Like returns the people with this name, and those whose name may be meant by it.
func (s *State) Like(name string) (same, similar []*Person) {
	wanted := people.Parse(name)
	for i := range s.People {
		switch p := &s.People[i]; {
		case p.MergedInto != "":
		case people.Compare(wanted, people.Parse(p.Name)) == people.Same:
			same = append(same, p)
		case people.Compare(wanted, people.Parse(p.Name)) == people.Similar:
			similar = append(similar, p)
		}
	}
	return same, similar
}

func (t *Tx) person(id PersonID) (*Person, error) {
	if p := t.Person(id); p != nil {
		return p, nil
	}
	return nil, refusal.NoSuchPlayer.Say("That person is not in the club.")
}

// ownPerson returns someone, to themselves or to an organiser.
func (t *Tx) ownPerson(id PersonID) (*Person, error) {
	if t.by.Role != Organiser && t.Resolve(id) != t.by.Person {
		return nil, refusal.NotYours.Say("Only the club’s organiser can do that for someone else.")
	}
	return t.person(id)
}

func (t *Tx) add(name string, status Status) (*Person, error) {
	name, err := names.Name(name)
	if err != nil {
		return nil, err
	}
	t.People = append(t.People, Person{ID: PersonID("m" + strconv.Itoa(t.nextNumber())), Name: name, Status: status, Since: t.Today})
	if err := t.checkSize(); err != nil {
		return nil, err
	}
	t.index(t.env.Now)
	p := &t.People[len(t.People)-1]
	t.result.People = append(t.result.People, Joined{ID: p.ID, Name: p.Name})
	return p, nil
}

func statusOf(sub bool) Status {
	if sub {
		return Sub
	}
	return Regular
}

// AddPerson adds a member or a sub.
type AddPerson struct {
	Name     string `json:"name"`
	Sub      bool   `json:"sub,omitzero"`
	Namesake bool   `json:"namesake,omitzero" doc:"This is someone new, though the name is like one in the club."`
}

func (AddPerson) Type() record.Type { return "add-person" }

func (c AddPerson) run(t *Tx) error {
	if same, similar := t.Like(c.Name); !c.Namesake && len(same)+len(similar) > 0 {
		return t.askWho(slices.Concat(same, similar))
	}
	_, err := t.add(c.Name, statusOf(c.Sub))
	return err
}

func (t *Tx) askWho(known []*Person) error {
	const most = 6
	question := &refusal.Question{}
	var labels []string
	for _, p := range known[:min(len(known), most)] {
		question.Choices, labels = append(question.Choices, refusal.Choice{ID: string(p.ID), Name: t.Label(p.ID)}), append(labels, names.InSentence(t.Label(p.ID)))
	}
	refused := refusal.Namesake.Say("The club already has %s. Is that who you mean?", rules.List(labels, "and"))
	refused.Question = question
	return refused
}

// Import adds a list of people. It matches them as an event's list does.
type Import struct {
	Text   string          `json:"text,omitzero" doc:"A list as bunco roster reads it. The server turns it into people."`
	People []guests.Listed `json:"people,omitempty" doc:"Only name, email and phone are used."`
	Sub    bool            `json:"sub,omitzero" doc:"Those who are new are subs."`
}

func (Import) Type() record.Type { return "import" }

func (c Import) run(t *Tx) error {
	if len(c.People) > MaxPeople {
		return refusal.Full.Say("A club can have at most %d people.", MaxPeople)
	}
	var known []guests.Guest
	for i, p := range t.People {
		if p.MergedInto == "" {
			known = append(known, guests.Guest{ID: record.ID(p.ID), Place: i, Name: p.Name, Contact: guests.Contact{Email: p.Email}})
		}
	}
	rows := slices.Clone(c.People)
	for i := range rows {
		var err error
		if rows[i], err = rows[i].Tidy(); err != nil {
			return refusal.From(err).Say("Row %d, “%.40s”: %v", i+1, c.People[i].Name, err)
		}
	}
	for i, match := range guests.NewList(known).Match(rows) {
		var p *Person
		var err error
		switch {
		case match.Repeat:
			continue
		case len(match.Unsure) > 0:
			err = refusal.InDoubt.Say("Row %d, “%.40s”: more than one person has that name, and nothing says which this is.", i+1, rows[i].Name)
		case match.Guest == nil:
			p, err = t.add(rows[i].Name, statusOf(c.Sub))
		default:
			p = t.Person(PersonID(match.Guest.ID))
		}
		if err != nil {
			return err
		}
		p.Phone = cmp.Or(rows[i].Phone, p.Phone)
		if rows[i].Email != "" && p.Mail != guests.Subscribed { // one that she has confirmed is hers to change
			p.setEmail(guests.Email(rows[i].Email))
		}
	}
	return nil
}

func (p *Person) setEmail(address guests.Email) {
	if !address.Is(p.Email) {
		p.Email, p.Mail, p.Unsent = address, "", ""
	}
}

// SetPerson changes those of someone's details that it has.
type SetPerson struct {
	Person PersonID `json:"person"`
	Name   *string  `json:"name,omitzero"`
	Status *Status  `json:"status,omitzero" enum:"member,sub,left"`
	Email  *string  `json:"email,omitzero"`
	Phone  *string  `json:"phone,omitzero"`
	Place  *string  `json:"place,omitzero" doc:"Where she hosts."`
	Hosts  *bool    `json:"hosts,omitzero" doc:"She takes her turn to host."`
}

func (SetPerson) Type() record.Type { return "set-person" }

func (c SetPerson) run(t *Tx) error {
	p, err := t.ownPerson(c.Person)
	if err != nil {
		return err
	}
	was := *p
	if c.Status != nil && *c.Status != p.Status && t.by.Role != Organiser {
		return errOrganisers()
	}
	set(&p.Name, c.Name)
	set(&p.Status, c.Status)
	set(&p.Phone, c.Phone)
	set(&p.Place, c.Place)
	if c.Hosts != nil {
		p.NoHosting = !*c.Hosts
	}
	if c.Email != nil {
		p.setEmail(guests.Email(strings.TrimSpace(*c.Email)))
	}
	if *p, err = p.tidy(); err != nil {
		return err
	}
	if names.Key(p.Name) != names.Key(was.Name) && !slices.Contains(p.Former, was.Name) {
		p.Former = append(p.Former[max(len(p.Former)+1-mostFormerNames, 0):], was.Name)
	}
	if was.takesTurns() && !p.takesTurns() || p.Status == Left {
		t.dropTurns(p.ID)
	}
	t.Scrubs = was.Email != "" && p.Email == "" || was.Phone != "" && p.Phone == ""
	return nil
}

func set[T any](field, to *T) {
	if to != nil {
		*field = *to
	}
}

// tidy checks a person from anywhere.
func (p Person) tidy() (_ Person, err error) {
	if p.Name, err = names.Name(p.Name); err != nil {
		return p, err
	}
	if !slices.Contains([]Status{Regular, Sub, Left}, p.Status) {
		return p, refusal.Malformed.Say("Someone is a member, a sub or has left, not %.20q.", p.Status)
	}
	if p.Email != "" {
		if p.Email, err = guests.ReadEmail(string(p.Email)); err != nil {
			return p, err
		}
	}
	if p.Phone, err = names.Line("phone number", p.Phone, guests.MaxPhone); err != nil {
		return p, err
	}
	p.Place, err = names.Line("place", p.Place, invitation.MaxWhere)
	return p, err
}

func (p *Person) takesTurns() bool { return p.Status == Regular && !p.NoHosting && p.MergedInto == "" }
