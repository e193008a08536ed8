package page

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

// A padView is one table's tally pad. The pad's script paints the same things
// from the same padState while taps are unsent: keep the two in step.
type padView struct {
	tableView
	by    access.Identity
	sheet record.Sheet
	holds map[string]bool
}

// Pad keeps one table's score, round after round.
func Pad(s Scene) (Page, error) {
	n, _ := strconv.Atoi(s.Request.PathValue("table"))
	if s.Game.Dice != rules.Tallied || n < 1 || n > game.MaxTables {
		return Page{}, refusal.NotFound.Say("This event has no tally pad for that table.")
	}
	p := Page{Title: "Pad: " + s.Game.TableName(n), Tab: padTab, Changed: s.following(n), Awake: s.playingNow()}
	by, allowed := s.padUser(n)
	r := s.Game.Current()
	switch picking := s.Game.Picking; {
	case !allowed && len(s.mine()) == 0:
		return p, refusal.NotYours.Say("To keep this table’s score, scan the card that is on it.")
	case !allowed:
		p.Body = s.movedOn(n)
	case picking != nil && n <= len(picking.Tables):
		p.Body = s.padPick(picking.Tables[n-1], by)
	case r == nil || r.Table(n) == nil:
		p.Body, p.Changed = s.padIdle(n), s.RoomChanged()
	default:
		v := padView{tableView: tableView{Scene: s, round: r, table: r.Table(n)}, by: by, sheet: r.Sheet(r.Table(n))}
		v.holds = v.conditions()
		p.Body, p.Say = v.pad(), fmt.Sprintf("%d to %d", v.sheet.Points[0], v.sheet.Points[1])
		if p.Changed = v.changed(); v.table.Done() {
			p.Changed = p.Changed.And(live.Cards) // partners are known when other tables are done
		}
	}
	p.Body, p.Script = padFrame(p.Body), "pad.js"
	return p, nil
}

// padUser returns who on this device may keep a table's score.
func (s Scene) padUser(table int) (access.Identity, bool) {
	for _, c := range s.Callers {
		if c.Role == access.Host || c.Table == table || c.Role == access.Player && s.scoresAt(c.Player) == table {
			return c.Identity, true
		}
	}
	return access.Identity{}, false
}

// A tap is what one of the pad's buttons does to the sheet.
type tap struct {
	Team   record.Team  `json:"team"`
	Points int          `json:"points,omitzero"`
	Mark   rules.Mark   `json:"mark,omitzero"`
	Who    record.ID    `json:"who,omitzero"`
	Final  bool         `json:"final,omitzero"`
	Winner *record.Team `json:"winner,omitzero"`
	Undo   bool         `json:"undo,omitzero"`
}

// after is the sheet that a tap makes, which is all that a page without scripts can send.
func (v padView) after(t tap) record.Sheet {
	sheet := v.round.Sheet(v.table)
	switch {
	case t.Undo && len(v.table.Earlier) > 0:
		return v.table.Earlier[len(v.table.Earlier)-1]
	case t.Undo:
		sheet.Final, sheet.Winner = false, nil
	case t.Final:
		sheet.Final, sheet.Winner = true, t.Winner
	case t.Mark == rules.Wipeout:
		sheet.Points[t.Team] = 0
	default:
		sheet.Points[t.Team] = min(sheet.Points[t.Team]+t.Points, v.ceiling())
	}
	if t.Who != "" {
		*sheet.Marks(t.Mark) = append(*sheet.Marks(t.Mark), t.Who)
	}
	return sheet
}

func (v padView) racing() bool { return v.rules().Races(v.table.Number) && v.round.Bell == 0 }

func (v padView) ceiling() int {
	if v.racing() && v.rules().CapAtGoal {
		return v.rules().Goal
	}
	return game.MaxCount
}

// conditions are what the pad's parts are shown on.
func (v padView) conditions() map[string]bool {
	points, lead := v.sheet.Points, leading(v.table)
	return map[string]bool{
		"final":  v.sheet.Final,
		"blank":  lead == 0 && len(v.table.Earlier) == 0,
		"goal":   lead >= v.rules().Goal,
		"level":  points[0] == points[1],
		"ahead0": points[0] > points[1],
		"ahead1": points[1] > points[0],
		"won0":   v.sheet.Final && v.table.Winner == 0,
		"won1":   v.sheet.Final && v.table.Winner == 1,
		"undo":   v.sheet.Final || len(v.table.Earlier) > 0,
	}
}

// on shows a part while all its conditions hold. A leading ! is "not".
func (v padView) on(conditions string) templ.Attributes {
	shown := true
	for c := range strings.FieldsSeq(conditions) {
		name, not := strings.CutPrefix(c, "!")
		shown = shown && v.holds[name] != not
	}
	return templ.Attributes{"data-on": conditions, "hidden": !shown}
}

// padState is what the script needs to carry on without the server.
type padState struct {
	Version int            `json:"version"`
	Sheet   record.Sheet   `json:"sheet"`
	Earlier []record.Sheet `json:"earlier"`
	Last    *record.Sheet  `json:"last,omitzero"` // this table in the round before
	Goal    int            `json:"goal"`
	Ceiling int            `json:"ceiling"`
	Round   string         `json:"round"`
	Teams   [2]string      `json:"teams"`

	Names map[record.ID]string  `json:"names"`
	Marks map[rules.Mark]string `json:"marks"`
}

func (v padView) state() string {
	state := padState{
		Version: v.table.Version, Sheet: v.sheet, Earlier: v.table.Earlier, Goal: v.rules().Goal, Ceiling: v.ceiling(),
		Round: v.roundName(v.round.Number), Teams: [2]string{v.teamLabel(0), v.teamLabel(1)},
		Names: map[record.ID]string{}, Marks: map[rules.Mark]string{},
	}
	if n := v.round.Number; n > 1 && v.Game.Rounds[n-2].Table(v.table.Number) != nil {
		last := v.Game.Rounds[n-2]
		state.Last = new(last.Sheet(last.Table(v.table.Number)))
	}
	for _, id := range v.table.Lineup() {
		state.Names[id] = v.name(id)
	}
	for _, m := range v.table.Marks {
		state.Names[m.Player] = v.name(m.Player)
	}
	for _, m := range rules.Marks() {
		state.Marks[m] = v.rules().MarkName(m)
	}
	return asJSON(state)
}

func asJSON[T any](v T) string {
	text, _ := json.Marshal(v, json.Deterministic(true)) // these types always marshal
	return string(text)
}

// marksLine says who has rolled what: "Bunco: Ann, Ann. Triple: Bea."
func (v padView) marksLine() string {
	var parts []string
	for _, m := range rules.Marks() {
		var who []string
		for _, id := range *v.sheet.Marks(m) {
			who = append(who, v.name(id))
		}
		if len(who) > 0 {
			parts = append(parts, v.rules().MarkName(m)+": "+strings.Join(who, ", "))
		}
	}
	return strings.Join(parts, " · ")
}

func (v padView) markTap(team record.Team, m rules.Mark, roller record.ID) tap {
	t := tap{Team: team, Mark: m, Points: map[rules.Mark]int{rules.Bunco: v.rules().BuncoPoints, rules.Triple: v.rules().TriplePoints}[m]}
	if roller != "" {
		t.Who = v.Game.Credited(v.table.Lineup(), roller)
	}
	return t
}

func (v padView) markLabel(m rules.Mark) string {
	switch m {
	case rules.Bunco:
		return v.rules().Called + "!"
	case rules.Triple:
		return fmt.Sprintf("Triple +%d", v.rules().TriplePoints)
	default:
		return "Wipe-out"
	}
}

func (v padView) marks() []rules.Mark {
	if v.rules().Wipeout && v.round.Target != 1 {
		return []rules.Mark{rules.Triple, rules.Wipeout, rules.Bunco}
	}
	return []rules.Mark{rules.Triple, rules.Bunco}
}

func (v padView) afterBell() string {
	if v.rules().AfterBell == rules.FinishTurn && v.round.RungBy != v.table.Number { // the race's winners stop at once
		return "The bell! Whoever is mid-turn finishes it. Then press Final."
	}
	return "The bell! Stop rolling, and press Final."
}

// moves says where a team goes if the winner is as given, and with whom once that is known.
func (v padView) moves(team, winner record.Team) (where string, partners []string) {
	to, losersTo := v.rules().Movement.Next(v.table.Number, len(v.round.Tables))
	if team != winner {
		to = losersTo
	}
	if where = "Go to " + v.Game.AtTable(to); to == v.table.Number {
		where = "Stay here"
	}
	if v.rules().Partners == rules.Chosen {
		return where, []string{"Then pick new partners."}
	}
	seats, known := v.Game.AssignedAt(to)
	if !known || !v.table.Done() || v.table.Winner != winner {
		return where, []string{"Then change partners."}
	}
	for _, id := range v.table.Seats.Pair(team) {
		partners = append(partners, v.name(id)+" plays with "+v.name(seats.PartnerOf(id)))
	}
	return where, partners
}

func (s Scene) lastRound() bool { return len(s.Game.Rounds) == s.rules().TotalRounds() }
