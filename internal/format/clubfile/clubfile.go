// Package clubfile is a whole club as one zip, for taking it to another server. Like an
// event's file it holds no token or key, and nobody's consent to mail. docs/record.md
// describes the format.
package clubfile

import (
	"bytes"
	"time"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/record"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/look"
	"bunco/internal/format/eventfile"
	"bunco/internal/refusal"
)

// Format is the version of the file that this release writes and reads.
const Format = 1

// ContentType is not zip's, which Safari would unpack.
const ContentType = eventfile.ContentType

// The largest file, and the most that its list and its nights' files may unpack to together.
const (
	MaxFile     = 30 << 20
	MaxUnpacked = 256 << 20
)

// The list is decoded whole, so it has limits of its own.
const (
	maxList    = 16 << 20
	maxObjects = 500_000
	maxListed  = 50_000
)

// A File is a club, and the events of those of its nights that have one.
type File struct {
	Saved  time.Time
	Club   club.Details
	Nights []Night
}

// A Night is one night's event.
type Night struct {
	Tie     event.ClubTie
	Event   []byte       // its file, less the picture
	Picture look.Picture // kept apart, since most nights have the same
}

// Is reports whether a file is meant as a club's, and not as an event's. It checks nothing more.
func Is(file []byte) bool { return bytes.HasPrefix(file, []byte("PK\x03\x04")) }

// Name makes a file name of the club's name that is valid on any file system.
func Name(name string) string { return eventfile.Name(name + " club") }

const listName = "club.json"

func nightName(id club.NightID) string { return "nights/" + string(id) + ".bunco" }
func pictureName(id string) string     { return "pictures/" + id + ".jpg" }

// A list is club.json. The club is in the form that the database has, which every later release must read too.
type list struct {
	Format int          `json:"bunco_club"`
	Saved  time.Time    `json:"saved"`
	Club   club.Details `json:"club"`
	Events []tie        `json:"events"`
}

// A tie says which night an event is, and which of its guests are the club's people.
type tie struct {
	Night     club.NightID `json:"night"`
	Picture   string       `json:"picture,omitzero"`
	AbsentPay bool         `json:"absent_pay,omitzero"`
	Moves     int          `json:"moves,omitzero"`
	Patterns  int          `json:"patterns,omitzero"`
	People    []person     `json:"people"`
}

type person struct {
	Member  club.PersonID `json:"member"`
	Guest   record.ID     `json:"guest,omitzero"`
	Name    string        `json:"name"`
	Sub     bool          `json:"sub,omitzero"`
	For     club.PersonID `json:"for,omitzero"`
	Answers int           `json:"answers,omitzero"`
}

func tieOf(n Night) tie {
	t := tie{Night: n.Tie.Night, Picture: n.Picture.ID, AbsentPay: n.Tie.AbsentPay, Moves: n.Tie.Moves, Patterns: n.Tie.Patterns}
	for _, p := range n.Tie.People {
		t.People = append(t.People, person{p.Member, p.Guest, p.Name, p.Sub, p.For, p.Answers})
	}
	return t
}

func (t tie) clubTie() event.ClubTie {
	c := event.ClubTie{Night: t.Night, AbsentPay: t.AbsentPay, Moves: t.Moves, Patterns: t.Patterns}
	for _, p := range t.People {
		c.People = append(c.People, event.ClubGuest{Member: p.Member, Guest: p.Guest, Name: p.Name, Sub: p.Sub, For: p.For, Answers: p.Answers})
	}
	return c
}

func checkList(text []byte) error {
	// A null in a list takes as much memory as an object.
	if len(text) > maxList || bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("null")) > maxObjects {
		return errTooLarge()
	}
	// These are the costly ones. Counting them takes no memory, and any fault is left for decoding to name.
	var lists struct {
		Events []struct{}
		Club   struct{ People, Nights, Entries, Seasons, Receipts, Outbox []struct{} }
	}
	_ = json.Unmarshal(text, &lists, json.MatchCaseInsensitiveNames(true))
	if c := lists.Club; len(lists.Events)+len(c.People)+len(c.Nights)+len(c.Entries)+len(c.Seasons)+len(c.Receipts)+len(c.Outbox) > maxListed {
		return errTooLarge()
	}
	return nil
}

func errTooLarge() error {
	return refusal.TooLarge.Say("This club is too large for one file, which holds %d MB and unpacks to at most %d MB. “bunco backup” can copy it.", MaxFile>>20, MaxUnpacked>>20)
}
