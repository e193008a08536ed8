package hall

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A padView is one table's tally pad.
type padView struct {
	*ui.Basics
	by       access.Identity
	state    padState
	holds    map[string]bool
	lineup   [4]ui.Person
	credited [4]record.ID // who gets a mark that is rolled in each seat
	moves    [2][2]move   // by team, and then by winner

	round, table, bell int
	target             dice.Face

	racing, rungHere, endsOnlyByRace, untouched bool

	heading, ending templ.Component
}

// padState is what the script needs to carry on without the server.
type padState struct {
	Version int            `json:"version"`
	Sheet   record.Sheet   `json:"sheet"`
	Earlier []record.Sheet `json:"earlier"`
	Last    *record.Sheet  `json:"last,omitzero"` // this table in the round before
	Rules   tableRules     `json:"rules"`
	Round   string         `json:"round"`
	Teams   [2]string      `json:"teams"`

	Names map[record.ID]string  `json:"names"`
	Marks map[rules.Mark]string `json:"marks"`
}

// A move is where a team goes next, and with whom once that is known.
type move struct {
	where, partners []string
}

// padPage keeps one table's score, round after round.
func padPage(c *ui.Context) (ui.Page, error) {
	n, _ := strconv.Atoi(c.Request.PathValue("table"))
	if c.Game.Dice != rules.Tallied || n < 1 || n > game.MaxTables {
		return ui.Page{}, refusal.NotFound.Say("This event has no tally pad for that table.")
	}
	p := ui.Page{Title: "Pad: " + c.Game.TableName(n), Tab: ui.PadTab, Changed: c.Following(n), Awake: c.AtTables()}
	by, allowed := padUser(c, n)
	r := c.Game.Current()
	switch picking := c.Game.Picking; {
	case !allowed && len(c.Mine) == 0:
		return p, refusal.NotYours.Say("To keep this table’s score, scan the card that is on it.")
	case !allowed:
		p.Body = movedOn(c.Basics, c.Game.AtTable(n), c.People(c.Mine...))
	case picking != nil && n <= len(picking.Tables):
		p.Body = padPick(c, picking.Tables[n-1], by)
	case r == nil || r.Table(n) == nil:
		p.Body, p.Changed = padIdle(c.Basics, c.Game.TableName(n)), c.Live.RoomChanged()
	default:
		t := r.Table(n)
		p.Body, p.Say = newPadView(c, r, t, by).html(), fmt.Sprintf("%d to %d", t.Points[0], t.Points[1])
		p.Changed = shared.TableChanged(c, r, t)
		if t.Done() {
			p.Changed = p.Changed.And(live.Cards) // partners are known when other tables are done
		}
	}
	p.Body, p.Script = padFrame(p.Body), "pad.js"
	return p, nil
}

// padUser returns who on this device may keep a table's score.
func padUser(c *ui.Context, table int) (access.Identity, bool) {
	for _, caller := range c.Callers {
		if caller.Role == access.Host || caller.Table == table || caller.Role == access.Player && scoresAt(c, caller.Player) == table {
			return caller.Identity, true
		}
	}
	return access.Identity{}, false
}

// scoresAt returns the table whose score a player may keep, or 0.
func scoresAt(c *ui.Context, id record.ID) int {
	if t := c.Game.LeavingFrom(id); t != nil && c.Game.Picking == nil {
		return t.Number
	}
	return c.Game.TableNumberOf(id)
}

func newPadView(c *ui.Context, r *game.Round, t *game.Table, by access.Identity) *padView {
	v := &padView{
		Basics: c.Basics, by: by, round: r.Number, table: t.Number, bell: r.Bell, target: r.Target,
		racing: c.Rules.Races(t.Number) && r.Bell == 0, rungHere: r.RungBy == t.Number,
		endsOnlyByRace: c.Game.EndsOnlyByRace(t.Number), untouched: t.Untouched(),
		heading: shared.TableHeading(c, r, t), ending: shared.Ending(c, r, t),
		state: newPadState(c, r, t),
	}
	v.holds = conditions(v.state.Sheet, v.state.Earlier, v.state.Rules)
	for seat, id := range t.Lineup() {
		v.lineup[seat], v.credited[seat] = c.Person(id), c.Game.Credited(t.Lineup(), id)
	}
	for team := range record.Team(2) {
		for winner := range record.Team(2) {
			v.moves[team][winner] = nextMove(c, t, team, winner)
		}
	}
	return v
}

func newPadState(c *ui.Context, r *game.Round, t *game.Table) padState {
	seats := t.Lineup()
	state := padState{
		Version: t.Version, Sheet: r.Sheet(t), Earlier: ui.Map(t.Earlier, cloneSheet), Rules: rulesAt(c, r, t),
		Round: c.RoundName(r.Number), Teams: [2]string{c.Game.TeamName(seats, 0), c.Game.TeamName(seats, 1)},
		Names: map[record.ID]string{}, Marks: map[rules.Mark]string{},
	}
	if n := r.Number; n > 1 && c.Game.Rounds[n-2].Table(t.Number) != nil {
		last := c.Game.Rounds[n-2]
		state.Last = new(last.Sheet(last.Table(t.Number)))
	}
	for _, id := range marked(t) {
		state.Names[id] = c.Name(id)
	}
	for _, m := range rules.Marks() {
		state.Marks[m] = c.Rules.MarkName(m)
	}
	return state
}

func rulesAt(c *ui.Context, r *game.Round, t *game.Table) tableRules {
	at := tableRules{Ceiling: game.MaxCount, CeilingAfterGoal: game.MaxCount}
	if c.Rules.Races(t.Number) {
		at.Goal = c.Rules.Goal
	}
	if at.Goal > 0 && r.Bell == 0 && c.Rules.CapAtGoal {
		at.Ceiling = at.Goal
		if !c.Rules.EveryoneRolls {
			at.CeilingAfterGoal = at.Goal
		}
	}
	if seats := t.Lineup(); slices.ContainsFunc(seats[:], func(id record.ID) bool { return c.Game.Credited(seats, id) == "" }) {
		at.UnmarkedBunco = c.Rules.BuncoPoints
	}
	return at
}

func cloneSheet(sheet record.Sheet) record.Sheet {
	sheet.Buncos, sheet.Triples, sheet.Wipeouts = slices.Clone(sheet.Buncos), slices.Clone(sheet.Triples), slices.Clone(sheet.Wipeouts)
	return sheet
}

// nextMove says where a team goes if the winner is as given. Its two part if one stays put, or stands in.
func nextMove(c *ui.Context, t *game.Table, team, winner record.Team) move {
	pair := t.Seats.Pair(team)
	to := ui.Map(pair[:], func(id record.ID) int { return c.Game.NextTableIf(t, winner, id) })
	m := move{where: []string{ui.Capital(direction(c, t, to[0]))}}
	if to[0] != to[1] {
		m.where = []string{c.Name(pair[0]) + ": " + direction(c, t, to[0]), c.Name(pair[1]) + ": " + direction(c, t, to[1])}
	}
	switch {
	case slices.Contains(to, 0):
		m.partners = []string{"Someone stays put, so your table depends on another table’s score. It will show here."}
		return m
	case to[0] == to[1] && c.Rules.KeepsPartners(to[0]):
		m.partners = []string{"Keep your partner."}
		return m
	case c.Rules.Partners == rules.Chosen && !c.Rules.KeepsPartners(to[0]) && !c.Rules.KeepsPartners(to[1]):
		m.partners = []string{"Then pick new partners."}
		return m
	}
	for i, id := range pair {
		seats, known := c.Game.AssignedAt(to[i])
		if !known || !t.Done() || t.Winner != winner {
			m.partners = []string{"Then change partners."}
			break
		}
		m.partners = append(m.partners, c.Name(id)+" plays with "+c.Name(seats.PartnerOf(id)))
	}
	return m
}

func direction(c *ui.Context, from *game.Table, to int) string {
	switch to {
	case 0:
		return "wait a moment"
	case from.Number:
		return "stay here"
	}
	return "go to " + c.Game.AtTable(to)
}

// seatsOfTeam returns where a team's two sit.
func seatsOfTeam(team record.Team) [2]int { return [2]int{int(team), int(team) + 2} }

// on shows a part while all its conditions hold. A leading ! is "not".
func (v *padView) on(conditions string) templ.Attributes {
	shown := true
	for c := range strings.FieldsSeq(conditions) {
		name, not := strings.CutPrefix(c, "!")
		shown = shown && v.holds[name] != not
	}
	return templ.Attributes{"data-on": conditions, "hidden": !shown}
}

// does makes a button send the sheet that its tap makes, and tells the script which tap that is.
func (v *padView) does(t tap) templ.Attributes {
	return templ.Attributes{"name": "sheet", "value": ui.JSON(t.after(v.state.Sheet, v.state.Earlier, v.state.Rules)), "data-tap": ui.JSON(t)}
}

// A padPickView is the pad while partners are picked.
type padPickView struct {
	table, round, picker string
	settled, kept        bool
	teams                [2]string
	form                 templ.Component
}

func padPick(c *ui.Context, t *game.PickingTable, by access.Identity) templ.Component {
	picker := cmp.Or(by.Player, shared.FirstPerson(c, t.Seats))
	v := &padPickView{
		table: c.Game.TableName(t.Number), round: c.RoundName(c.Game.Picking.Round), picker: c.Name(picker), settled: t.Settled,
		teams: [2]string{c.Game.TeamName(t.Seats, 0), c.Game.TeamName(t.Seats, 1)}, form: templ.NopComponent,
		kept: c.Game.PairsStay(c.Game.Picking.Round, t.Number),
	}
	if !t.Settled {
		v.form = shared.PickButtons(c, t, picker, by)
	} else if by.Role != access.Player && !v.kept {
		v.form = shared.RepickForm(c, t.Number, t.Seats, t.Version, by)
	}
	return v.html()
}
