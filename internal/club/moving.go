package club

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// maxCount leaves any of a club's counters room to go on.
const maxCount = 1 << 30

// Snapshot returns a club as it moves between servers: with no secrets or tokens, and nobody's consent to mail.
func (d Details) Snapshot() Details {
	d.Secrets, d.Organisers, d.Cancels, d.Receipts, d.Outbox = Secrets{}, nil, 0, nil, nil
	d.People, d.Nights, d.Entries, d.Seasons = slices.Clone(d.People), slices.Clone(d.Nights), slices.Clone(d.Entries), slices.Clone(d.Seasons)
	for i := range d.People {
		p := &d.People[i]
		p.Mail, p.Asks, p.Unsent, p.Cancels = "", 0, "", 0
	}
	for i := range d.Nights {
		d.Nights[i].Sent = nil
	}
	return d
}

// Restore is New for a club that has moved. Anyone may have written the snapshot, so it is checked as if all of it had been typed.
// The state has none of its nights' events yet.
func Restore(from Details, secrets Secrets, organiser access.Token, env Env) (*State, error) {
	t, err := begin(Plan{Name: from.Name, Pattern: from.Pattern, Usual: from.Usual}, secrets, organiser, env)
	if err = cmp.Or(err, from.checkSize(), checkCounts(from.Last, from.Patterns)); err != nil {
		return nil, refusal.From(err).Say("The club in this file: %v", err)
	}
	d := from.Snapshot()
	d.Secrets, d.Organisers, d.Created, d.Name, d.Pattern, d.Usual = secrets, t.Organisers, t.Created, t.Name, t.Pattern, t.Usual
	s := &State{Details: d}
	s.index(env.Now)
	s.Pattern.Rules.Decimals = 2 // the club may have had cents once, and dropped them since
	for _, restore := range []func() error{s.restorePeople, s.restoreSeasons, s.restoreNights, s.restoreEntries} {
		if err := restore(); err != nil {
			return nil, err
		}
	}
	s.Pattern = d.Pattern
	return s, nil
}

func checkCounts(counts ...int) error {
	if slices.Min(counts) < 0 || slices.Max(counts) > maxCount {
		return refusal.Malformed.Say("A count must be from 0 to %d.", maxCount)
	}
	return nil
}

// restoreEach names the item that is at fault. Whatever its fault, the file is malformed.
func restoreEach[T any](what string, items []T, restore func(*T) error) error {
	for i := range items {
		if err := restore(&items[i]); err != nil {
			return refusal.Malformed.Say("%s %d: %v", what, i+1, err)
		}
	}
	return nil
}

// given reports whether an id is a letter, and then a number that the club has given out.
func (s *State) given(letter, id string) bool {
	n, _ := strconv.Atoi(strings.TrimPrefix(id, letter))
	return n >= 1 && n <= s.Last && id == letter+strconv.Itoa(n)
}

func errID(id string) error {
	return refusal.Malformed.Say("The id %.40q is used twice, or is not one that the club has given out.", id)
}

// checkKnown refuses an id that is nobody's. It passes over an empty one.
func (s *State) checkKnown(ids ...PersonID) error {
	for _, id := range ids {
		if id != "" && s.byID[id] == nil {
			return refusal.Malformed.Say("%.40q is not one of the club’s people.", id)
		}
	}
	return nil
}

func (s *State) restorePeople() error {
	return restoreEach("Person", s.People, func(p *Person) (err error) {
		switch now := s.Person(p.ID); {
		case !s.given("m", string(p.ID)) || s.byID[p.ID] != p:
			return errID(string(p.ID))
		case now == nil || now.MergedInto != "":
			return refusal.Malformed.Say("They are merged into someone who is not in the club.")
		case !slices.Contains([]Status{"", Regular, Sub, Left}, p.Gave.Was):
			return refusal.Malformed.Say("Someone is a member, a sub or has left, not %.20q.", p.Gave.Was)
		case len(p.Former) > mostFormerNames:
			return refusal.Malformed.Say("Someone can have at most %d former names.", mostFormerNames)
		}
		for i, name := range p.Former {
			if p.Former[i], err = names.Name(name); err != nil {
				return err
			}
		}
		if p.Since != "" && dayOf(p.Since.date()) != p.Since {
			return refusal.Malformed.Say("%.20q is not a day, such as 2027-03-11.", p.Since)
		}
		*p, err = p.tidy()
		return err
	})
}

func (s *State) restoreSeasons() error {
	return restoreEach("Season", s.Seasons, func(season *Season) error {
		when, errDay := s.readWhen(season.Ended, "", "")
		name, err := names.Name(season.Name)
		season.Name, season.Ended = name, Day(when.Day)
		return cmp.Or(err, errDay)
	})
}

func (s *State) restoreNights() error {
	return restoreEach("Night", s.Nights, func(n *Night) (err error) {
		switch {
		case s.Night(n.ID) != n || Day(n.ID+"-01").month() != n.ID && !s.given("n", string(n.ID)):
			return errID(string(n.ID))
		case n.Season < 0 || n.Season > len(s.Seasons):
			return refusal.Malformed.Say("The club has no season %d.", n.Season)
		case n.Title != "":
			n.Title, err = names.Title(n.Title)
		}
		// The time is read apart from the day, since the usual time may be one that the clocks skip.
		when, errDay := s.readWhen(n.Day, "", n.Where)
		usual, errTime := Usual{Time: n.Time}.tidy()
		n.Day, n.Time, n.Where = Day(when.Day), usual.Time, when.Where
		return cmp.Or(err, errDay, errTime, checkCounts(n.Moves), s.checkKnown(n.Host), s.checkAnswers(n.Answers), s.checkPaper(n.Scores))
	})
}

func (s *State) checkAnswers(answers []Answer) error {
	seen := map[PersonID]bool{"": true}
	return restoreEach("Answer", answers, func(a *Answer) error {
		if seen[a.Person] || a.Count < 0 || a.Count > s.Last {
			return refusal.Malformed.Say("Each must be a different person’s, with a count that the club has given out.")
		}
		seen[a.Person] = true
		return s.checkKnown(a.Person, a.For)
	})
}

// checkPaper takes each row alone, since two of them may be one person's after a merge.
func (s *State) checkPaper(scores []Score) error {
	seen := map[PersonID]bool{}
	return restoreEach("Row", scores, func(score *Score) error {
		if seen[score.Person] {
			return errID(string(score.Person))
		}
		seen[score.Person] = true
		return s.checkScores([]Score{*score})
	})
}

func (s *State) restoreEntries() error {
	seen := map[int]bool{}
	return restoreEach("The kitty’s entry", s.Entries, func(e *Entry) (err error) {
		if e.ID < 1 || e.ID > s.Last || seen[e.ID] {
			return errID(strconv.Itoa(e.ID))
		}
		seen[e.ID] = true
		*e, err = s.tidyEntry(*e)
		return err
	})
}

// RestoreTie checks what ties a moved event to one of the club's nights, and makes it this club's.
// It opens the event to nobody until the event has been sent [State.Follow].
func (s *State) RestoreTie(tie event.ClubTie) (event.ClubTie, error) {
	if n := s.Night(tie.Night); n == nil || len(n.Scores) > 0 {
		return tie, refusal.Malformed.Say("The club has no such night, or has it typed in from paper.")
	}
	seen := map[PersonID]bool{"": true}
	tie.ID, tie.Name, tie.Hosts, tie.Turn, tie.Digest, tie.People = s.ID, s.Name, nil, nil, "", slices.Clone(tie.People)
	return tie, cmp.Or(checkCounts(tie.Moves, tie.Patterns), restoreEach("Person", tie.People, func(p *event.ClubGuest) error {
		if seen[p.Member] {
			return errID(string(p.Member))
		}
		seen[p.Member], p.Hash = true, access.Hash{}
		return cmp.Or(s.checkKnown(p.Member, p.For), checkCounts(p.Answers))
	}))
}
