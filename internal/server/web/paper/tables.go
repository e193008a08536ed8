package paper

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/seatplan"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

type tableCardsView struct {
	*ui.Basics
	tables  int
	key     access.SharedKey
	staying map[int][]string // who stays put, by table. 0 has those whose table is not known
}

func tableCards(c *ui.Context) templ.Component {
	return (&tableCardsView{c.Basics, tablesToPrint(c), c.SharedKey, stayingByTable(c)}).html()
}

func stayingByTable(c *ui.Context) map[int][]string {
	staying := map[int][]string{}
	for _, id := range c.Staying() {
		table := c.FirstTable(id)
		switch {
		case !event.MayPlay(c.Guests.Get(id)), c.Started && table == 0:
			continue
		case shared.MovedThemselves(c):
			table = 0
		}
		staying[table] = append(staying[table], c.Name(id))
	}
	return staying
}

// whoStays says who never leaves a table, or may be there and never leave.
func (v *tableCardsView) whoStays(table int) string {
	var sentences []string
	switch here := v.staying[table]; len(here) {
	case 0:
	case 1:
		sentences = append(sentences, here[0]+" stays at this table.")
	default:
		sentences = append(sentences, rules.List(here, "and")+" stay at this table.")
	}
	switch anywhere := v.staying[0]; {
	case len(anywhere) == 1:
		sentences = append(sentences, anywhere[0]+" never changes table.")
	case len(anywhere) > seatplan.Chairs: // there is no room to name them all
		sentences = append(sentences, "Some people never change table.")
	case len(anywhere) > 1:
		sentences = append(sentences, rules.List(anywhere, "and")+" never change table.")
	}
	return strings.Join(sentences, " ")
}

// whatToDo says what the others do about that.
func (v *tableCardsView) whatToDo(table int) string {
	who, whose := "one of them", "their"
	if all := slices.Concat(v.staying[table], v.staying[0]); len(all) == 1 {
		who, whose = all[0], all[0]+"’s"
	}
	if v.Dice == rules.Cards {
		return "When " + who + " would move, everyone else moves as usual. If that leaves too many here, someone goes in " + whose + " place: a ghost, or else take turns."
	}
	return "When " + who + " would move, someone else may go instead. The phone or the big screen says who."
}

// place says which is the head table, and which tables move together.
func (v *tableCardsView) place(table int) string {
	var sentences []string
	if table == 1 && v.tables > 1 {
		sentences = append(sentences, "This is the head table.")
	}
	if first, last := v.Rules.Group(table, v.tables); last > first && last-first+1 < v.tables && v.Rules.Movement != rules.Stay {
		sentences = append(sentences, "Your group is tables "+rules.TableRun(first, last)+".")
	}
	return strings.Join(sentences, " ")
}

// bellWords say when a table rings the bell, if it ever does.
func (v *tableCardsView) bellWords(table int) string {
	var when []string
	if v.Rules.RingsBell(table) {
		when = append(when, "a team here reaches "+ui.Number(v.Rules.Goal))
	}
	if v.Rules.BuncoRingsBell {
		when = append(when, "anyone here rolls a "+v.Rules.Called)
	}
	if len(when) == 0 {
		return ""
	}
	return "Ring the bell when " + rules.List(when, "or") + "."
}

// partnerWords are for those who have just sat down at a table.
func (v *tableCardsView) partnerWords(table int) string {
	switch {
	case v.Rules.KeepsPartners(table):
		return "At this table, keep the partner you had last round."
	case v.Rules.HeadKeepsPartners:
		return "At this table, change partners."
	}
	return "Change partners every round."
}

// wordy reports whether the rules add enough to the cards to need smaller type.
func (v *tableCardsView) wordy() bool {
	return v.Rules.EveryoneRolls || v.Rules.BuncoRingsBell || v.Rules.HeadKeepsPartners || v.Rules.GroupTables > 0
}

// goesTo words a move for a table's card.
func goesTo(from, to int) string {
	if from == to {
		return "stay here"
	}
	return "go to table " + ui.Number(to)
}

func tallies(c *ui.Context) templ.Component { return tallySheets(c.Basics, tablesToPrint(c)) }

// printedTarget is a round's number, if the rules fix it beforehand.
func printedTarget(r *rules.Rules, roundOfGame int) string {
	if r.Target == rules.InOrder {
		return ui.Number(r.TargetOrder[roundOfGame%len(r.TargetOrder)])
	}
	return ""
}

// tablesToPrint is the host's number if they gave one, since cards are printed before anyone has come.
func tablesToPrint(c *ui.Context) int {
	expected := len(c.Game.Tables())
	if expected == 0 {
		expected = cmp.Or(c.TablesExpected(), len(c.Seats.Tables), 3)
	}
	return c.QueryInt("tables", guests.Max/4, expected)
}
