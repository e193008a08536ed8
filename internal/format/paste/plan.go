package paste

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// A Status is what becomes of a roll.
type Status int

// The statuses.
const (
	New     Status = iota
	Saved          // the record has it already
	Skipped        // it is no roll of this round
	InDoubt
	Waiting // for a doubt to be settled
)

// A Doubt is a kind of question for the host.
type Doubt int

// The doubts.
const (
	Flawed    Doubt = iota + 1 // the dice must be typed in
	WhoIsIt                    // an unknown handle, or none
	OutOfTurn                  // it may be for a partner
	TooLate                    // its table has stopped, or its roller has no seat
	Differs                    // from the roll that is saved in its place
	Repeats                    // it may be a saved roll, or a new one with the same dice
	Unsure                     // it may not be a roll of this round at all
)

// An Answer settles a roll. With only Count, the roll is new and is taken as it was read.
type Answer struct {
	Skip, Count bool
	Player      record.ID   // whose roll it is
	Dice        []dice.Face // what they show
}

// Answers are the host's, by each roll's Key. A table's tie-break is under [TiebreakKey].
type Answers map[string]Answer

// TiebreakKey is the key of a die that the host gives for one team of a level table.
func TiebreakKey(table int, player record.ID) string { return fmt.Sprintf("tie-%d-%s", table, player) }

// A Row is a roll with what becomes of it.
type Row struct {
	Roll
	Status    Status
	Doubt     Doubt
	Why       string
	Player    record.ID  // whose roll it is, if that is known
	Partner   record.ID  // whom an out-of-turn roll could be for
	Gaps      []Gap      // the rolls that could be missing before an out-of-turn one
	Followers int        // how many more rolls its answer settles
	Tried     game.Tried // if it is New, and not a tie-break's die

	index         int
	digest        string
	reason        refusal.Reason
	forced        bool // the host has said that it is new
	reassigned    bool // the host has said whose turn it is part of
	quoted        int  // which of the quoted person's rolls it repeats, from 1
	maybeEarlier  bool // it has the dice with which an earlier round ended
	maybeLate     bool // it follows on from an earlier round, with no heading between
	beforeOpening bool
}

func (r *Row) set(status Status, why string) { r.Status, r.Doubt, r.Why = status, 0, why }
func (r *Row) doubt(d Doubt, why string)     { r.Status, r.Doubt, r.Why = InDoubt, d, why }
func (r *Row) single() bool                  { return len(r.Dice) == 1 }

// A Plan is what a paste comes to.
type Plan struct {
	Rows []*Row // as they stand in the paste
	New  []*Row // in the order that they will be saved
	event.Pasted
	Level []game.Table // that are left waiting for a high die
}

// With returns the rows that have a status.
func (p Plan) With(status Status) []*Row {
	return slices.DeleteFunc(slices.Clone(p.Rows), func(r *Row) bool { return r.Status != status })
}

// Certain refuses a plan that has any doubt, and names the first few.
func (p Plan) Certain() error {
	const mostNamed = 5
	doubts := p.With(InDoubt)
	if len(doubts) == 0 {
		return nil
	}
	var all []error
	for _, row := range doubts[:min(len(doubts), mostNamed)] {
		all = append(all, refusal.InDoubt.Say("Line %d, “%s”: %s", row.Line, row.Text, row.Why))
	}
	return cmp.Or(doubts[0].reason, refusal.InDoubt).Say("%v", errors.Join(all...))
}

// NewIn makes a Page an [event.PasteReader] that saves nothing if any roll is in doubt.
func (page Page) NewIn(s *event.State) (event.Pasted, error) {
	plan, err := page.Plan(s.Game, s.SkippedRolls, nil)
	return plan.Pasted, cmp.Or(err, plan.Certain())
}

type planner struct {
	Plan
	page     Page
	game     *game.State
	trial    *game.Trial
	answers  Answers
	rows     []*Row
	saved    map[*game.Round]map[int][]record.Roll
	rolledBy map[record.ID][][]dice.Face // what a quote may repeat
	blocked  map[int]bool                // tables whose next roll is in doubt
	doubted  map[int]bool                // tables with any doubt so far, and 0 for one at no known table
}

// Plan sets a page against a game. skipped has the digests of rolls that the host has left out before.
func (page Page) Plan(g *game.State, skipped []string, answers Answers) (Plan, error) {
	trial, err := g.Try()
	if err != nil {
		return Plan{}, err
	}
	p := &planner{
		page: page, game: g, trial: trial, answers: answers, saved: map[*game.Round]map[int][]record.Roll{},
		rolledBy: map[record.ID][][]dice.Face{}, blocked: map[int]bool{}, doubted: map[int]bool{},
	}
	for _, r := range p.recentRounds() {
		for _, rolls := range p.savedIn(r) {
			for _, roll := range rolls {
				p.rolledBy[roll.Player] = append(p.rolledBy[roll.Player], roll.Dice[:])
			}
		}
	}
	for i, roll := range page.Rolls {
		row := &Row{Roll: roll, index: i}
		p.rows = append(p.rows, row)
		p.judge(row, skipped)
	}
	p.findSaved()
	p.markByHerPosts()
	p.gatherLate()
	p.findDoubles()
	p.playRolls()
	p.playTiebreaks()
	p.Rows = p.rows
	return p.Plan, nil
}

func (p *planner) isGhost(id record.ID) bool { return p.game.Player(id).Ghost }

// judge says whose a roll is, and whether it is one at all, before any are played.
func (p *planner) judge(row *Row, skipped []string) {
	answer := p.answers[row.Key]
	row.Player = cmp.Or(row.proxy.player, row.Author.player())
	// With the roll before it, a line is unlikely to come again by chance.
	before := p.before(row)
	if before != nil && !row.Unseen {
		row.digest = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, before.Author.Handle, before.Dice, row.Author.Handle, row.Dice, row.Flaw)))
	}
	if answer.Player != "" && p.game.Seated(answer.Player) {
		row.Player, row.proxy, row.forced, row.reassigned = answer.Player, proxy{}, true, true
	} else if before != nil && before.reassigned && before.Author.is(row.Author) && row.proxy == (proxy{}) {
		row.Player, row.reassigned = before.Player, true // one answer does for the whole turn
	}
	if answer.Dice != nil {
		row.Dice, row.Flaw, row.Unseen, row.Total, row.forced = answer.Dice, "", false, 0, true
	}
	row.forced = row.forced || answer.Count
	switch {
	case answer.Skip:
		p.skip(row)
	case row.forced:
	case row.digest != "" && slices.Contains(skipped, row.digest):
		row.set(Skipped, "You skipped it before")
	case row.voice == quoted:
		p.isRepeat(row)
		row.set(Skipped, "A quote")
	case (row.voice == afterQuote || row.voice == retold && row.inPlayersPost) && p.isRepeat(row):
		row.set(Skipped, "A quote")
	case row.voice == signature:
		row.set(Skipped, "In a signature")
	case row.voice == talk:
		row.set(Skipped, "Only talk")
	case row.Author.Bystander && row.Player == "":
		row.set(Skipped, row.Author.Handle+" is not a player")
	}
	switch {
	case row.Status != New:
	case row.Player == "" && row.single() && row.Flaw == "":
		row.set(Skipped, oneDie)
	case row.Player == "":
		p.doubtAuthor(row)
	default:
		if row.voice == retold && !row.forced && p.isRepeat(row) {
			row.voice = unclear
		}
		p.rolledBy[row.Player] = append(p.rolledBy[row.Player], row.Dice)
	}
}

func (p *planner) skip(row *Row) {
	if row.set(Skipped, "You skipped it"); row.digest != "" {
		p.Skipped = append(p.Skipped, row.digest)
	}
}

func (p *planner) doubtAuthor(row *Row) {
	switch who := row.Author; {
	case len(who.Players) > 1:
		row.doubt(WhoIsIt, fmt.Sprintf("That could be any of %s.", p.game.Names(who.Players[:min(len(who.Players), 4)]...)))
	case who.Handle != "":
		row.doubt(WhoIsIt, fmt.Sprintf("Nobody at the tables is called %s.", names.InSentence(who.Handle)))
	default:
		row.doubt(WhoIsIt, "It does not say who rolled this.")
	}
}
