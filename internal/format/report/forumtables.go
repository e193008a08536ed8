package report

import (
	"slices"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

func (f *Forum) tablePost(kind PostKind, table int, title string) Post {
	return Post{Kind: kind, Table: table, Thread: f.TableName(table), Title: f.TableName(table) + " – " + title}
}

func (f *Forum) teams(seats record.Seats) Line {
	return Line{Lead: "Teams:", Text: f.game.TeamName(seats, 0) + " against " + f.game.TeamName(seats, 1)}
}

func (f *Forum) picks(t *game.PickingTable) Post {
	g := f.game
	round := f.RoundName(g.Picking.Round)
	if t.Settled {
		p := f.tablePost(PicksPost, t.Number, "The teams for "+round)
		p.paragraph(f.teams(t.Seats))
		if g.PairsStay(g.Picking.Round, t.Number) {
			p.paragraph(Line{Mentions: f.handles(t.Seats[:]...), Text: "Partners stay together at this table, so there is no pick."})
		}
		p.paragraph(Line{Text: "Please don’t roll yet. All tables start together."})
		return p
	}
	p := f.tablePost(PicksPost, t.Number, "Pick your partner for "+round)
	p.paragraph(Line{Mentions: f.handles(t.Seats[:]...)})
	p.paragraph(Line{Text: "Say who you’d like to play with. The first pick settles the table."})
	var notes []Line
	if ghosts := slices.DeleteFunc(slices.Clone(t.Seats[:]), func(id record.ID) bool { return !f.isGhost(id) }); len(ghosts) > 0 {
		notes = append(notes, Line{Lead: "Also here:", Text: g.Names(ghosts...) + ". A ghost’s partner rolls for it."})
	}
	var pairs []string
	for seat, id := range t.Seats {
		if last := g.LastPartner(id); last != "" && t.Seats.Of(last) > seat {
			pairs = append(pairs, g.Names(id)+" with "+g.Names(last))
		}
	}
	if len(pairs) > 0 {
		notes = append(notes, Line{Lead: "Not twice running:", Text: strings.Join(pairs, ", or ")})
	}
	if at, assigns := g.PickBy(); assigns {
		notes = append(notes, Line{Lead: "Deadline:", Text: f.When(at)})
	}
	p.paragraph(notes...)
	return p
}

func (f *Forum) opening(r *game.Round, t *game.Table) Post {
	p := f.tablePost(OpeningPost, t.Number, f.RoundHeading(r.Number)+" is open: we want "+targetName(r.Target))
	about := []Line{f.teams(t.Lineup())}
	if f.game.Dice.ByRoll() {
		about = append(about, Line{Lead: "Turn order:", Text: f.turnOrder(t)})
	}
	p.paragraph(about...)
	p.paragraph(f.call(t)...)
	return p
}

func (f *Forum) turnOrder(t *game.Table) string {
	if !f.game.OrderKnown(t) {
		return "whoever rolls first starts, and then the teams take turns"
	}
	var order []string
	for i := range t.Seats {
		order = append(order, f.game.Names(t.Seats[(t.Turn+i)%len(t.Seats)]))
	}
	return strings.Join(order, " → ")
}

func (f *Forum) score(t *game.Table) []Line {
	var lines []Line
	for team := range record.Team(2) {
		lines = append(lines, Line{Lead: f.game.TeamName(t.Lineup(), team) + ":", Text: rules.Count(t.Points[team], "point")})
	}
	return lines
}

func (f *Forum) turn(r *game.Round, t *game.Table) Post {
	p := f.tablePost(TurnPost, t.Number, f.RoundHeading(r.Number)+": we want "+targetName(r.Target))
	p.paragraph(f.score(t)...)
	if t.Run.Bunco != 0 {
		p.paragraph(Line{Lead: f.game.Rules.Called + "!", Text: "Well done, " + f.game.Names(t.Recent[len(t.Recent)-1].Player) + "."})
	}
	if stopping := f.stopping(r, t); stopping != "" {
		p.paragraph(Line{Text: stopping})
	}
	p.paragraph(f.call(t)...)
	return p
}

// stopping says why a table is playing its last turns, if it is.
func (f *Forum) stopping(r *game.Round, t *game.Table) string {
	g := f.game
	why := "The bell has rung"
	switch rungBy := g.RungByBunco(r); {
	case t.Stage == game.Open:
		return ""
	case t.Stage == game.BreakingTie && r.Bell == 0:
		return "This table ended level, so " + g.Rules.TieWords()
	case t.Stage == game.BreakingTie:
		return "This table was level at the bell, so " + g.Rules.TieWords()
	case r.Bell == 0:
		why = "A team has reached " + rules.Count(g.Rules.Goal, "point")
	case rungBy != nil:
		why = "A " + g.Rules.Called + " at " + f.AtTable(rungBy.Number) + " has rung the bell"
	}
	return strings.TrimSpace(why + ", and this table is playing its last turns. " + g.OwedWords(t))
}

// call says whose roll it is, and by when.
func (f *Forum) call(t *game.Table) []Line {
	if !f.game.Dice.ByRoll() {
		return nil
	}
	turn := f.turnAt(t)
	holder, afterwards := f.game.Names(turn.Player), ""
	var lines []Line
	switch {
	case turn.Player == "":
		lines = []Line{{Lead: "Whoever is first:", Mentions: f.handles(t.Rollers()...)}}
	case f.isGhost(turn.Player) && turn.Partner == "":
		return []Line{{Lead: "Up next:", Text: holder + ", whose turn the house will take"}}
	case f.isGhost(turn.Player):
		lines = []Line{{Lead: "Your roll:", Mentions: f.handles(turn.Partner), Text: "(for " + holder + ")"}}
	default:
		lines = []Line{{Lead: "Your roll:", Mentions: f.handles(turn.Player)}}
		if turn.PartnerMayRoll {
			lines = append(lines, Line{Lead: "Or your partner:", Mentions: f.handles(turn.Partner), Text: "may now roll for " + holder + "."})
		} else if turn.Partner != "" {
			afterwards = ". After that, " + f.game.Names(turn.Partner) + " may roll for you."
		}
	}
	switch {
	case turn.Late > 0:
		lines = append(lines, Line{Lead: "Deadline:", Text: "was " + f.When(turn.Deadline)})
	case !turn.Deadline.IsZero():
		lines = append(lines, Line{Lead: "Deadline:", Text: f.When(turn.Deadline) + afterwards})
	}
	return lines
}

func (f *Forum) tiebreak(r *game.Round, t *game.Table) Post {
	p := f.tablePost(TiebreakPost, t.Number, f.RoundHeading(r.Number)+" ends in a tie")
	p.paragraph(f.score(t)...)
	how := "One player from each team throws a single die, and the higher wins."
	if len(t.Tiebreaks) > 0 {
		how = "Level again. " + how
	}
	p.paragraph(Line{Lead: "Tie-break:", Mentions: f.handles(t.Seats[:]...)}, Line{Text: how})
	return p
}

func (f *Forum) roundOver(r *game.Round, t *game.Table) Post {
	g := f.game
	// The paste reader takes a heading that starts with a round for its opening, and this may be posted after the next has opened.
	p := f.tablePost(RoundOverPost, t.Number, "The end of "+f.RoundName(r.Number))
	p.paragraph(Line{Mentions: f.handles(t.Seats[:]...), Text: "Please stop rolling."})
	won := g.TeamName(t.Finishers, t.Winner) + ", with " + rules.Count(t.Points[t.Winner], "point")
	if t.Level() {
		won += " and the tie-break"
	}
	lost := t.Winner.Other()
	p.paragraph(Line{Lead: "Won:", Text: won}, Line{Lead: "Lost:", Text: g.TeamName(t.Finishers, lost) + ", with " + rules.Count(t.Points[lost], "point")})
	if r.Number < g.Rules.TotalRounds() {
		p.paragraph(f.moves(r, t)...)
	}
	return p
}

// moves says where a done table's four go, the winners first. It leaves out any for whom that is not known yet.
func (f *Forum) moves(r *game.Round, t *game.Table) (lines []Line) {
	var tables []int
	going := map[int][]record.ID{}
	winners, losers := t.Seats.Pair(t.Winner), t.Seats.Pair(t.Winner.Other())
	for _, id := range slices.Concat(winners[:], losers[:]) {
		to := f.nextTable(r, t, id)
		if to != 0 && going[to] == nil {
			tables = append(tables, to)
		}
		going[to] = append(going[to], id)
	}
	for _, to := range tables {
		lead := "Moving to " + f.AtTable(to) + ":"
		if to == t.Number {
			lead = "Staying here:"
		}
		lines = append(lines, Line{Lead: lead, Text: f.game.Names(going[to]...)})
	}
	return lines
}

func (f *Forum) nextTable(r *game.Round, t *game.Table, id record.ID) int {
	if r == f.game.Current() && f.game.Picking == nil {
		return f.game.NextTable(t, id)
	}
	return f.game.TableNumberOf(id)
}
