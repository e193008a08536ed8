package club

import (
	"fmt"
	"slices"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/text/names"
)

// A Topic is one of the messages about a night.
type Topic string

// The topics.
const (
	Invitation Topic = "invitation"
	Reminder   Topic = "reminder"
	NeedSubs   Topic = "subs"
	Results    Topic = "results"
)

// A Message is ready to paste into a group text. It has no link, since each member's is her own.
type Message struct {
	Topic   Topic   `json:"topic" enum:"invitation,reminder,subs,results"`
	Night   NightID `json:"night"`
	Subject string  `json:"subject"`
	Text    string  `json:"text"`
}

// Messages returns those that are true of a night now.
func (s *State) Messages(n *Night) (all []Message) {
	add := func(topic Topic, subject string, lines []string) {
		text := strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
		all = append(all, Message{topic, n.ID, subject + ": " + s.Name, text})
	}
	switch l := s.ListOf(n); {
	case s.Finished(n):
		add(Results, "The results", s.results(n))
	case s.Started(n):
	case n.Skipped:
		add(Invitation, "No Bunco in "+n.Day.Format("January"), []string{s.Name + " is not meeting on " + n.Day.Format("Monday 2 January") + ".", s.nextLine()})
	default:
		add(Invitation, "Can you come on "+n.Day.Format("2 January")+"?", slices.Concat([]string{s.Name + ": our next night!"}, s.particulars(n),
			[]string{"\nPlease say if you can come. If you can’t, say if you have a sub."}))
		add(Reminder, "Don’t forget "+n.Day.Format("2 January"), s.reminder(n, l))
		if gaps := l.Gaps(); gaps > 0 {
			need := "We need " + rules.Count(gaps, "sub")
			add(NeedSubs, need, slices.Concat([]string{need + " for " + s.Name + "."}, s.particulars(n), []string{"\nCan you play, or do you know someone who can? Please let us know."}))
		}
	}
	return all
}

func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return label + ": " + text
}

func (s *State) particulars(n *Night) []string {
	buyIn := s.Pattern.Pot.BuyIn
	if e := s.Events[n.ID]; e != nil {
		buyIn = e.BuyIn
	}
	lines := []string{"When: " + n.When(), labelled("Host", names.InSentence(s.Label(n.Host))), labelled("Where", s.PlaceOf(n))}
	if buyIn > 0 {
		lines = append(lines, "Bring: "+s.Pattern.Rules.Money(buyIn))
	}
	return lines
}

func (s *State) namesOf(places []Place) string {
	var list []string
	for _, p := range places {
		name := names.InSentence(s.Label(p.ID))
		if p.Status == Sub && p.Other != "" {
			name += " (for " + names.InSentence(s.Label(p.Other)) + ")"
		}
		list = append(list, name)
	}
	return rules.List(list, "and")
}

func (s *State) reminder(n *Night, l List) []string {
	lines := slices.Concat([]string{"Don’t forget " + s.Name + "!"}, s.particulars(n), []string{
		labelled("\nComing", s.namesOf(l.Who(guests.Yes))),
		labelled("Still to hear from", s.namesOf(slices.Concat(l.Who(guests.Invited), l.Who(guests.Maybe)))),
	})
	if gaps := l.Gaps(); gaps > 0 {
		lines = append(lines, "We still need "+rules.Count(gaps, "sub")+".")
	}
	return lines
}

func (s *State) results(n *Night) []string {
	lines := []string{s.Name + ", " + n.Day.Format("2 January 2006") + ": the winners"}
	if e := s.Events[n.ID]; e != nil {
		for _, row := range e.Rows {
			if len(row.Prizes) > 0 {
				won := game.Won{Name: strings.Join(row.Prizes, "; "), Amount: row.Won}
				lines = append(lines, names.InSentence(row.Name)+" – "+won.Words(s.Pattern.Rules.Money))
			}
		}
	}
	by := s.RankedBy()
	if len(lines) == 1 {
		lines = append(lines, s.winners(s.ResultsOf(n.ID), by)...)
	}
	var leaders []string
	const shown = 3
	for _, p := range s.Standings(n.Season) {
		if count := *p.Of(by); count > 0 && len(leaders) < shown {
			leaders = append(leaders, fmt.Sprintf("%s (%d)", names.InSentence(s.Label(p.Person)), count))
		}
	}
	return append(lines, labelled("\nMost "+string(by)+" this season", strings.Join(leaders, ", ")), s.nextLine())
}

// winners tells of a night that has no list of prizes, such as one typed in from paper.
func (s *State) winners(scores []Played, by rules.Feat) (lines []string) {
	best := 1
	for _, p := range scores {
		best = max(best, *p.Of(by))
	}
	for _, p := range scores {
		var feats []string
		if *p.Of(by) == best {
			feats = append(feats, fmt.Sprintf("most %s (%d)", by, best))
		}
		if p.Bear {
			feats = append(feats, "the Bear")
		}
		if p.Won > 0 {
			feats = append(feats, s.Pattern.Rules.Money(p.Won))
		}
		if len(feats) > 0 {
			lines = append(lines, names.InSentence(s.Label(p.Person))+" – "+strings.Join(feats, ", "))
		}
	}
	return lines
}

func (s *State) nextLine() string {
	n := s.Coming()
	switch {
	case n == nil:
		return ""
	case n.Host == "":
		return "Next time: " + n.When() + "."
	}
	return "Next time: " + n.When() + ", hosted by " + names.InSentence(s.Label(n.Host)) + "."
}
