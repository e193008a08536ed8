package paste

import (
	"fmt"
	"slices"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

const oneDie = "One die, and its table has no tie to break"

func (p *planner) tableOf(row *Row) (*game.Table, int) {
	if t := p.trial.Round().TableOf(row.Player); t != nil {
		return t, t.Number
	}
	return nil, 0
}

// playRolls tries the new rolls in order. One that would ring the bell goes last, with
// the rest of its table's: the other tables rolled theirs before they heard it.
func (p *planner) playRolls() {
	var held []*Row
	holding := map[int]bool{}
	for _, row := range p.rows {
		if _, n := p.tableOf(row); row.Status == New && !row.single() && !holding[n] {
			p.fillGaps(row)
		}
		t, n := p.tableOf(row)
		switch {
		case row.Status == InDoubt:
			p.doubted[n] = true
		case row.Status != New || row.single():
		case holding[n] || p.wouldRing(row, t):
			held, holding[n] = append(held, row), true
		default:
			p.play(row)
		}
	}
	// After the bell, a roll that is in doubt could not be entered.
	wait := len(p.doubted) > 0
	for _, row := range held {
		if wait {
			row.set(Waiting, "The bell waits until every doubt is settled")
		} else {
			p.play(row)
		}
	}
}

func (p *planner) wouldRing(row *Row, t *game.Table) bool {
	return t != nil && row.Flaw == "" && len(row.Dice) == 3 && !row.maybeEarlier && !row.beforeOpening && p.inTurn(row, t) &&
		p.game.WouldRing(p.trial.Round(), t, [3]dice.Face(row.Dice))
}

// roller is the player that a row is for, once its table's seats are known.
func (p *planner) roller(row *Row, t *game.Table) record.ID {
	if row.proxy.partner {
		return t.Seats.PartnerOf(row.Player)
	}
	return row.Player
}

func (p *planner) inTurn(row *Row, t *game.Table) bool {
	id := p.roller(row, t)
	return !t.Done() && (slices.Contains(t.Rollers(), id) || t.TurnKnown() && p.isGhost(t.Holder()) && t.Seats.PartnerOf(id) == t.Holder())
}

func (p *planner) play(row *Row) {
	t, n := p.tableOf(row)
	defer func() {
		if row.Status == InDoubt {
			p.doubted[n] = true
		}
	}()
	switch {
	case row.maybeEarlier && p.isEarlier(row, t):
		row.set(Saved, savedEarlier)
	case t == nil:
		row.doubt(TooLate, p.game.Names(row.Player)+" has no seat.")
	case p.question(row, t):
		p.blocked[n] = p.blocked[n] || p.inTurn(row, t)
	case p.blocked[n]:
		row.set(Waiting, waitsAbove)
	default:
		p.try(row, t)
	}
}

const waitsAbove = "It comes after a doubt"

// isEarlier reports whether a row with an earlier round's last dice cannot be of this round.
func (p *planner) isEarlier(row *Row, t *game.Table) bool {
	if t == nil || !p.inTurn(row, t) {
		return true
	}
	if !t.TurnKnown() || t.Rolls > 0 {
		return false
	}
	// If it were new the dice would have passed, and yet the same player rolls next.
	run := p.rows[row.index:min(row.index+sure, len(p.rows))]
	next := slices.IndexFunc(run, func(r *Row) bool { return !r.maybeEarlier })
	if next < 0 || run[next].Player != t.Holder() {
		return false
	}
	last := run[next-1]
	return last.Player != t.Holder() || !p.game.Rules.Score(p.trial.Round().Target, [3]dice.Face(last.Dice)).KeepsTurn
}

// question doubts a row for what it says, whoever's turn it is.
func (p *planner) question(row *Row, t *game.Table) bool {
	switch {
	case row.beforeOpening && !row.forced:
		row.doubt(Unsure, p.postedBefore(row))
	case row.Flaw != "":
		row.doubt(Flawed, row.Flaw)
	case !p.totalAgrees(row, t):
		row.doubt(Flawed, fmt.Sprintf("These dice come to %d, but the post says %d.", sum(row.Dice), row.Total))
	case row.forced:
	case row.maybeEarlier && t.Rolls == 0:
		row.doubt(Repeats, fmt.Sprintf("The %s before ended with the same roll. Is this a new one?", p.page.roundWord))
	case row.maybeLate && t.Rolls == 0 && !t.TurnKnown() && !p.blocked[t.Number]: // with no order yet, no late roll is out of turn
		row.doubt(Unsure, fmt.Sprintf("This follows on from the %s before. Was it rolled for %s?", p.page.roundWord, p.roundName(p.trial.Round().Number)))
	case row.voice == unclear:
		row.doubt(Unsure, "Is this a roll, or only talk?")
	}
	return row.Status == InDoubt
}

// totalAgrees also takes what a player may mean by "= 2": the points of the roll, of the turn so far, or of the team.
func (p *planner) totalAgrees(row *Row, t *game.Table) bool {
	if row.Total == 0 || row.Total == sum(row.Dice) {
		return true
	}
	points := func(r *Row) int { return p.game.Rules.Score(p.trial.Round().Target, [3]dice.Face(r.Dice)).Points }
	turn := 0
	for r := row; r != nil && r.Player == row.Player && len(r.Dice) == 3 && turn <= row.Total; r = p.before(r) {
		turn += points(r)
	}
	team := t.Points[record.TeamOf(t.Seats.Of(row.Player))] + points(row)
	return !row.machine && slices.Contains([]int{points(row), turn, team}, row.Total)
}

func sum(faces []dice.Face) (total int) {
	for _, face := range faces {
		total += int(face)
	}
	return total
}

func (p *planner) try(row *Row, t *game.Table) {
	named := game.NamedRoll{Player: p.roller(row, t), Dice: [3]dice.Face(row.Dice)}
	tried, err := p.trial.Roll(named)
	switch {
	case err == nil:
		row.Tried = tried
		p.New, p.Rolls = append(p.New, row), append(p.Rolls, named)
		return
	case refusal.NotYourTurn.Is(err) && (p.doubted[t.Number] || p.doubted[0]):
		row.set(Waiting, waitsAbove)
	case refusal.NotYourTurn.Is(err):
		row.doubt(OutOfTurn, err.Error())
		row.Gaps = gapsBefore(row, t)
		if partner := t.Seats.PartnerOf(named.Player); slices.Contains(t.Rollers(), partner) {
			row.Partner = partner
		}
	case p.trial.Round().Bell != 0:
		row.doubt(TooLate, "This came after the bell, when its table had stopped.")
	default:
		row.doubt(TooLate, err.Error())
	}
	row.reason = refusal.From(err).Reason
}

// playTiebreaks pairs up the single dice that follow each table's last roll.
func (p *planner) playTiebreaks() {
	singles := map[int][]*Row{}
	for _, row := range p.rows {
		switch _, n := p.tableOf(row); {
		case row.single() && row.Status == New:
			singles[n] = append(singles[n], row)
		case row.Status == New || row.Status == Saved:
			p.dismiss(singles[n]) // such as a throw for who starts
			singles[n] = nil
		}
	}
	p.dismiss(singles[0])
	for _, t := range p.trial.Round().Tables {
		if p.game.NeedsHighDie(t) || len(t.Tiebreaks) > 0 {
			p.breakTie(t, singles[t.Number])
		} else {
			p.dismiss(singles[t.Number])
		}
	}
}

// dismiss takes single dice that break no tie. One that did not say it was a single die is a roll with two missing.
func (p *planner) dismiss(rows []*Row) {
	for _, row := range rows {
		if row.set(Skipped, oneDie); row.Flaw != "" && !p.brokeEarlierTie(row) {
			row.doubt(Flawed, row.Flaw)
		}
	}
}

func (p *planner) brokeEarlierTie(row *Row) bool {
	return slices.ContainsFunc(p.recentRounds(), func(r *game.Round) bool {
		t := r.TableOf(row.Player)
		return t != nil && slices.ContainsFunc(t.Tiebreaks, func(d [2]dice.Face) bool { return d[record.TeamOf(t.Seats.Of(row.Player))] == row.Dice[0] })
	})
}

func (p *planner) breakTie(t *game.Table, rows []*Row) {
	var teams [2][]*Row
	for _, row := range rows {
		team := record.TeamOf(t.Seats.Of(row.Player))
		teams[team] = append(teams[team], row)
	}
	saved := t.Tiebreaks
	for ; len(teams[0]) > 0 && len(teams[1]) > 0; teams[0], teams[1] = teams[0][1:], teams[1][1:] {
		a, b := teams[0][0], teams[1][0]
		throw := [2]dice.Face{a.Dice[0], b.Dice[0]}
		if i := slices.Index(saved, throw); i >= 0 {
			saved = saved[i+1:]
			a.set(Saved, "Saved already")
			b.set(Saved, "Saved already")
		} else if p.addTiebreak(t, throw) {
			p.New = append(p.New, a, b)
		} else {
			a.doubt(TooLate, tieIsOver)
			b.doubt(TooLate, tieIsOver)
		}
	}
	var typed [2]dice.Face
	for team, left := range teams {
		for i, row := range left {
			if row.set(Skipped, "The other team’s die is not here yet"); i > 0 || t.Done() {
				row.set(Skipped, "Only one die counts for each team")
			} else {
				typed[team] = row.Dice[0]
			}
		}
		if given := p.answers[TiebreakKey(t.Number, t.Seats[team])].Dice; len(given) == 1 {
			typed[team] = given[0]
		}
	}
	if p.addTiebreak(t, typed); p.game.NeedsHighDie(t) {
		p.Level = append(p.Level, *t)
	}
}

const tieIsOver = "That table’s tie has been broken already."

func (p *planner) addTiebreak(t *game.Table, throw [2]dice.Face) bool {
	tiebreak := record.Tiebreak{Table: t.Number, Dice: throw}
	if p.trial.Tiebreak(tiebreak) != nil {
		return false
	}
	p.Tiebreaks = append(p.Tiebreaks, tiebreak)
	return true
}
