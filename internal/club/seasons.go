package club

import (
	"cmp"
	"slices"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func init() {
	register(organiser, "Ends the season and keeps it. Nights that are not finished go into the next.", NewSeason.run)
	register(organiser, "Takes the latest new season back.", UndoSeason.run)
	register(organiser, "Enters a past night from paper, or replaces one. With no scores it removes it.", TypeNight.run)
}

// A Season is one that is over. The one that is on has the number 0.
type Season struct {
	Name  string `json:"name"`
	Ended Day    `json:"ended"`
}

// NightsOf returns a season's finished nights, the oldest first.
func (s *State) NightsOf(season int) (nights []*Night) {
	for i := range s.Nights {
		if n := &s.Nights[i]; n.Season == season && s.Finished(n) {
			nights = append(nights, n)
		}
	}
	return nights
}

// SeasonName returns what a season is called. The one that is on goes by its years.
func (s *State) SeasonName(season int) string {
	if season > 0 && season <= len(s.Seasons) {
		return s.Seasons[season-1].Name
	}
	first, last := s.Today, s.Today
	if nights := s.NightsOf(0); len(nights) > 0 {
		first, last = nights[0].Day, nights[len(nights)-1].Day
	} else if n := s.Coming(); n != nil {
		first, last = n.Day, n.Day
	}
	if first.Format("2006") == last.Format("2006") {
		return first.Format("2006")
	}
	return first.Format("2006") + "–" + last.Format("06")
}

// NewSeason ends the season.
type NewSeason struct {
	Name string `json:"name,omitzero" doc:"Of the season that ends. If left out, its years."`
}

// UndoSeason joins the latest season that is over to the one that is on.
type UndoSeason struct {
	Season int `json:"season" doc:"Its number, so that a second press undoes no other."`
}

// TypeNight enters a night that was played without Bunco.
type TypeNight struct {
	Night  NightID `json:"night,omitzero" doc:"If left out, that month's usual night if it is past and has no scores, or else a new one."`
	Day    Day     `json:"day"`
	Scores []Score `json:"scores"`
	Season *int    `json:"season,omitzero" doc:"From 1, or 0 for the one that is on. If left out, the one in which it was played."`
}

func (NewSeason) Type() record.Type  { return "new-season" }
func (UndoSeason) Type() record.Type { return "undo-season" }
func (TypeNight) Type() record.Type  { return "type-night" }

func (c NewSeason) run(t *Tx) error {
	nights := t.NightsOf(0)
	if len(nights) == 0 {
		return refusal.NotFinished.Say("This season has no finished night yet, so it is new already.")
	}
	name, err := names.Name(cmp.Or(strings.TrimSpace(c.Name), t.SeasonName(0)))
	t.Seasons = append(t.Seasons, Season{name, t.Today})
	for _, n := range nights {
		n.Season = len(t.Seasons)
	}
	return err
}

func (c UndoSeason) run(t *Tx) error {
	if c.Season < 1 || c.Season != len(t.Seasons) {
		return refusal.Stale.Say("Only the latest season can be opened again.")
	}
	for i := range t.Nights {
		if t.Nights[i].Season == c.Season {
			t.Nights[i].Season = 0
		}
	}
	t.Seasons = t.Seasons[:c.Season-1]
	return nil
}

func (c TypeNight) run(t *Tx) error {
	if n := t.Night(c.Night); n != nil {
		c.Day = cmp.Or(c.Day, n.Day)
	}
	when, err := t.readWhen(c.Day, "", "")
	if err = cmp.Or(err, t.checkScores(c.Scores)); err != nil {
		return err
	}
	day := Day(when.Day)
	n, err := c.find(t, day)
	if err != nil {
		return err
	}
	if len(n.Scores) == 0 || n.Day != day {
		n.Season = t.seasonOn(day)
	}
	if set(&n.Season, c.Season); n.Season < 0 || n.Season > len(t.Seasons) {
		return refusal.NotFound.Say("The club has no such season.")
	}
	n.Day, n.Scores, n.Skipped, t.result.Night = day, c.Scores, false, n.ID
	if len(c.Scores) == 0 && !n.IsUsual() {
		t.dropNights(n.ID)
	}
	return nil
}

// seasonOn returns the season of a past day. One that was typed in from paper is ended long
// after it was played, so a season reaches no further than the year of its last night.
func (s *State) seasonOn(day Day) int {
	for i, season := range s.Seasons {
		last := season.Ended
		if nights := s.NightsOf(i + 1); len(nights) > 0 {
			last = nights[len(nights)-1].Day
		}
		if day < season.Ended && day.Format("2006") <= last.Format("2006") {
			return i + 1
		}
	}
	return 0
}

func (c TypeNight) find(t *Tx, day Day) (*Night, error) {
	switch usual := t.Night(day.month()); {
	case day > t.Today:
		return nil, refusal.Malformed.Say("That day is still to come. Please check the year.")
	case c.Night != "" && t.Events[c.Night] != nil:
		return nil, refusal.Started.Say("That night has its own pages. Please correct its scores there.")
	case c.Night != "":
		return t.night(c.Night)
	case len(c.Scores) == 0:
		return nil, refusal.Malformed.Say("Please type at least one person’s totals.")
	case slices.ContainsFunc(t.Nights, func(n Night) bool { return n.Day == day && len(n.Scores) > 0 }):
		return nil, refusal.Stale.Say("The night of %s has been typed in already. To correct it, tap it on the Season page.", day.Format("2 January 2006"))
	case usual != nil && usual.Day <= t.Today && t.Events[usual.ID] == nil && len(usual.Scores) == 0:
		return usual, nil
	}
	return t.addNight(day), nil
}

func (s *State) checkScores(scores []Score) error {
	seen, bears := map[PersonID]bool{}, 0
	for _, score := range scores {
		if s.Person(score.Person) == nil || seen[score.Person] {
			return refusal.NoSuchPlayer.Say("Each row must be for a different one of the club’s people.")
		}
		if err := cmp.Or(game.CheckTotals(score.Totals), s.checkAmount(score.Won)); err != nil {
			return refusal.From(err).Say("%s: %v", names.InSentence(s.Label(score.Person)), err)
		}
		if seen[score.Person] = true; score.Bear {
			bears++
		}
	}
	if bears > 1 {
		return refusal.Malformed.Say("Only one person can have taken the Bear home.")
	}
	return nil
}
