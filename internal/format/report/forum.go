package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/text/names"
)

// A Post is a heading and some lines, for copying into a forum or a chat.
type Post struct {
	Title string
	Lines []Line
}

// A Line has a lead in bold, and then the rest.
type Line struct{ Lead, Text string }

func (p *Post) add(lead, format string, args ...any) {
	p.Lines = append(p.Lines, Line{lead, fmt.Sprintf(format, args...)})
}

// BBCode writes brackets in their full-width forms, which no forum takes for a
// tag. There is no escape that every forum knows.
func (p Post) BBCode() string {
	text := strings.NewReplacer("[", "［", "]", "］", "<", "＜", ">", "＞").Replace
	var b strings.Builder
	fmt.Fprintf(&b, "[b]%s[/b]\n[list]\n", text(names.OneLine(p.Title)))
	for _, l := range p.Lines {
		fmt.Fprintf(&b, "[*][b]%s[/b] %s\n", text(names.OneLine(l.Lead)), text(names.OneLine(l.Text)))
	}
	return b.String() + "[/list]\n"
}

// markup is whatever can start emphasis, a link, HTML, a mention or an emoji.
var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|~&!#@$^=+{}]|:\\S|\\.\\pL")

// Markdown puts a backslash before whatever could be taken for markup.
func (p Post) Markdown() string {
	text := func(s string) string {
		return markup.ReplaceAllStringFunc(names.OneLine(s), func(found string) string {
			if rest := found[1:]; markup.MatchString(rest) || rest == ":" {
				return `\` + found[:1] + `\` + rest
			}
			return `\` + found
		})
	}
	var b strings.Builder
	fmt.Fprintf(&b, "**%s**\n\n", text(p.Title))
	for _, l := range p.Lines {
		fmt.Fprintf(&b, "- **%s** %s\n", text(l.Lead), text(l.Text))
	}
	return b.String()
}

// Posts returns whichever of the tables, the deadlines, the standings and the payouts there are now.
func Posts(s *game.State, res game.Results) []Post {
	posts := []Post{tablesPost(s), deadlinesPost(s), standingsPost(s, res), payoutsPost(s, res)}
	return slices.DeleteFunc(posts, func(p Post) bool { return len(p.Lines) == 0 })
}

func tablesPost(s *game.State) Post {
	if picking := s.Picking; picking != nil {
		p := Post{Title: fmt.Sprintf("Tables for round %d", picking.Round)}
		for _, t := range picking.Tables {
			if t.Settled {
				p.add(s.TableName(t.Number)+":", "%s play %s", s.TeamName(t.Seats, 0), s.TeamName(t.Seats, 1))
			} else {
				p.add(s.TableName(t.Number)+":", "%s are picking partners", s.Names(t.Seats[:]...))
			}
		}
		return p
	}
	r := s.Current()
	if r == nil {
		return Post{}
	}
	p := Post{Title: fmt.Sprintf("Tables in round %d, rolling for %ds", r.Number, r.Target)}
	for _, t := range r.Tables {
		p.add(s.TableName(t.Number)+":", "%s have %d, %s have %d", s.TeamName(t.Lineup(), 0), t.Points[0], s.TeamName(t.Lineup(), 1), t.Points[1])
		if line := &p.Lines[len(p.Lines)-1]; t.Done() {
			line.Text = s.Outcome(t) + ", against " + s.TeamName(t.Finishers, t.Winner.Other())
		}
	}
	return p
}

// A forum has readers everywhere, so its times are in UTC.
func utc(at time.Time) string { return at.UTC().Format("Monday 2 January, 15:04 MST") }

func deadlinesPost(s *game.State) Post {
	p := Post{Title: "Deadlines"}
	if at, assigns := s.PickBy(); assigns {
		p.add("Partners:", "pick by %s", utc(at))
	}
	if s.Phase() != game.Playing || !s.Dice.ByRoll() {
		return p
	}
	for _, t := range s.Current().Tables {
		switch c := s.TurnClock(t); {
		case t.Done():
		case c.Deadline.IsZero():
			p.add(s.TableName(t.Number)+":", "%s", s.WaitingFor(t))
		default:
			p.add(s.TableName(t.Number)+":", "%s, until %s", s.WaitingFor(t), utc(c.Deadline))
		}
	}
	return p
}

func standingsPost(s *game.State, res game.Results) Post {
	p := Post{Title: "Standings after " + rules.Count(res.Rounds, "round")}
	players := slices.Clone(res.Players)
	slices.SortStableFunc(players, func(a, b game.Standing) int { return cmp.Or(b.Wins-a.Wins, b.Buncos-a.Buncos, b.Points-a.Points) })
	for _, who := range players {
		counts := []string{
			rules.Count(who.Wins, "win"), rules.Count(who.Losses, "loss"), rules.Count(who.Buncos, s.Rules.Called), rules.Count(who.Points, "point"),
		}
		if who.ID == s.Bear {
			counts = append(counts, "the Bear")
		}
		p.add(s.Names(who.ID)+":", "%s", strings.Join(counts, ", "))
	}
	return p
}

func payoutsPost(s *game.State, res game.Results) Post {
	p := Post{Title: "Payouts"}
	for _, w := range s.Winnings(res) {
		if w.Total > 0 {
			p.add(s.Names(w.Player)+":", "%s (%s)", s.Rules.Money(w.Total), strings.Join(w.Words(s.Rules.Money), "; "))
		} else {
			p.add(s.Names(w.Player)+":", "%s", strings.Join(w.Words(s.Rules.Money), "; "))
		}
	}
	return p
}
