package rules

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"bunco/internal/bunco/dice"
)

// A value is a setting as a TOML or JSON decoder hands it over, not yet checked.
type value = any

// A setting knows how to check one key's value and put it in its place. TOML,
// JSON and the record all go through this table, so they cannot disagree.
type setting struct {
	key string
	set func(value) *fault
}

// A fault is what is wrong with one key. The path leads to it from the top.
type fault struct {
	path    []string
	problem string
}

func (f *fault) under(key string) *fault {
	f.path = append([]string{key}, f.path...)
	return f
}

func mustBe(got value, allowed string) *fault {
	return &fault{problem: fmt.Sprintf("is %s, but must be %s", show(got), allowed)}
}

// scoring lists the settings that a record must hold.
func (r *Rules) scoring() []setting {
	return []setting{
		{"games", number(&r.Games, 1, 12)},
		{"rounds", number(&r.Rounds, 1, 24)},
		{"target", oneOf(&r.Target, InOrder, DrawnEachRound, DrawnEachGame)},
		{"target_order", faces(&r.TargetOrder)},
		{"goal", number(&r.Goal, 1, 100)},
		{"bunco_points", number(&r.BuncoPoints, 1, 100)},
		{"triple_points", number(&r.TriplePoints, 0, 100)},
		{"triple_keeps_turn", yesNo(&r.TripleKeepsTurn)},
		{"wipeout", yesNo(&r.Wipeout)},
		{"round_ends", oneOf(&r.RoundEnds, HeadTable, AnyTable, EachTable, Timer)},
		{"cap_at_goal", yesNo(&r.CapAtGoal)},
		{"after_bell", oneOf(&r.AfterBell, Stop, FinishTurn)},
		{"tie", oneOf(&r.Tie, Lap, SuddenDeath, HighDie)},
		{"seating", oneOf(&r.Seating, Random, Signup)},
		{"movement", oneOf(&r.Movement, RingUp, RingDown, Drop, Ladder, LosersDown, Stay)},
		{"partners", oneOf(&r.Partners, Assigned, Chosen)},
		{"ghost_credit", oneOf(&r.GhostCredit, ToPartner, ToNobody)},
		{"bear", oneOf(&r.Bear, Bunco, Triple, Wipeout, NoMark)},
		{"currency", label(&r.Currency, 0, 100)},
		{"decimals", number(&r.Decimals, 0, 2)},
		{"one_prize_each", yesNo(&r.OnePrizeEach)},
		{"must_be_present", yesNo(&r.MustBePresent)},
		{"prizes", r.Prizes.set},
	}
}

// optional lists the settings that change a score, but that a record may leave
// out. A new setting goes here, so that stored rules still open.
func (r *Rules) optional() []setting {
	return []setting{
		{"pair_points", number(&r.PairPoints, 1, 100)},
		{"low_triple_points", numberOrNull(&r.LowTriplePoints, 0, 100)},
		{"everyone_rolls", yesNo(&r.EveryoneRolls)},
		{"bunco_rings_bell", yesNo(&r.BuncoRingsBell)},
		{"head_keeps_partners", yesNo(&r.HeadKeepsPartners)},
		{"group_tables", groupSize(&r.GroupTables)},
	}
}

// pacing lists the settings that never change a score.
func (r *Rules) pacing() []setting {
	return []setting{
		{"called", label(&r.Called, 1, 100)},
		{"house_notes", lines(&r.HouseNotes, MaxHouseNotes)},
		{"round_time", duration(&r.RoundTime)},
		{"turn_time", duration(&r.TurnTime)},
		{"missed_turns", number(&r.MissedTurns, 0, 1000)},
		{"roll_gap", duration(&r.RollGap)},
	}
}

func (r *Rules) settings() []setting { return slices.Concat(r.scoring(), r.optional(), r.pacing()) }

// setAll applies the values that are given, and refuses a key that it does not know.
func setAll(settings []setting, values map[string]value) *fault {
	var keys, unknown []string
	for _, s := range settings {
		keys = append(keys, s.key)
	}
	for key := range values {
		if !slices.Contains(keys, key) {
			unknown = append(unknown, key)
		}
	}
	if len(unknown) > 0 {
		return &fault{[]string{slices.Min(unknown)}, "is not a known key. The keys are " + List(keys, "and")}
	}
	for _, s := range settings {
		if v, given := values[s.key]; given {
			if f := s.set(v); f != nil {
				return f.under(s.key)
			}
		}
	}
	return nil
}

func requireAll(settings []setting, values map[string]value) *fault {
	for _, s := range settings {
		if _, given := values[s.key]; !given {
			return &fault{[]string{s.key}, "is missing"}
		}
	}
	return nil
}

func asNumber(v value) (float64, bool) {
	switch n := v.(type) {
	case int64:
		return float64(n), true
	case float64:
		return n, true
	}
	return 0, false
}

func number[N ~int](to *N, least, most N) func(value) *fault {
	return func(v value) *fault {
		n, ok := asNumber(v)
		if !ok || n != math.Trunc(n) || n < float64(least) || n > float64(most) {
			return mustBe(v, fmt.Sprintf("a whole number from %d to %d", least, most))
		}
		*to = N(n)
		return nil
	}
}

func numberOrNull(to **int, least, most int) func(value) *fault {
	return func(v value) *fault {
		if v == nil {
			*to = nil
			return nil
		}
		*to = new(int) // copies of the rules share the old one
		return number(*to, least, most)(v)
	}
}

func groupSize(to *int) func(value) *fault {
	return func(v value) *fault {
		if number(to, 0, 100)(v) != nil || *to == 1 {
			return mustBe(v, "a whole number from 2 to 100, or 0 for no groups")
		}
		return nil
	}
}

func yesNo(to *bool) func(value) *fault {
	return func(v value) *fault {
		b, ok := v.(bool)
		if !ok {
			return mustBe(v, "true or false")
		}
		*to = b
		return nil
	}
}

func oneOf[S ~string](to *S, choices ...S) func(value) *fault {
	return func(v value) *fault {
		s, _ := v.(string)
		if !slices.Contains(choices, S(s)) {
			var quoted []string
			for _, c := range choices {
				quoted = append(quoted, strconv.Quote(string(c)))
			}
			return mustBe(v, List(quoted, "or"))
		}
		*to = S(s)
		return nil
	}
}

func label(to *string, least, most int) func(value) *fault {
	return func(v value) *fault {
		s, ok := v.(string)
		if n := utf8.RuneCountInString(s); !ok || n < least || n > most || strings.ContainsFunc(s, unicode.IsControl) {
			return mustBe(v, fmt.Sprintf("one line of text in quotes, of %d to %d characters", least, most))
		}
		*to = s
		return nil
	}
}

// MaxHouseNotes is the most characters that house_notes can have.
const MaxHouseNotes = 2000

// lines reads text with line breaks. A browser sends each as CR LF, which counts as one character.
func lines(to *string, most int) func(value) *fault {
	return func(v value) *fault {
		s, ok := v.(string)
		s = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(s)
		unprintable := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
		if !ok || utf8.RuneCountInString(s) > most || !utf8.ValidString(s) || strings.ContainsFunc(s, unprintable) {
			return mustBe(v, fmt.Sprintf("plain text of up to %d characters", most))
		}
		*to = s
		return nil
	}
}

func duration(to *Duration) func(value) *fault {
	const aYear = 365 * 24 * time.Hour
	return func(v value) *fault {
		s, _ := v.(string)
		d, err := time.ParseDuration(s)
		if err != nil || d < 0 || d > aYear {
			return mustBe(v, `a time such as "20s", "3m" or "24h", up to a year; "0s" is none`)
		}
		*to = Duration(d)
		return nil
	}
}

const maxList = 1000

// listOf reads a list of 1 to maxList items.
func listOf[T any](to *[]T, allowed string, item func(*T) func(value) *fault) func(value) *fault {
	return func(v value) *fault {
		items, _ := v.([]value)
		if len(items) < 1 || len(items) > maxList {
			return mustBe(v, allowed)
		}
		list := make([]T, len(items))
		for i := range items {
			if item(&list[i])(items[i]) != nil {
				return mustBe(v, allowed)
			}
		}
		*to = list
		return nil
	}
}

func faces(to *[]dice.Face) func(value) *fault {
	return listOf(to, "a list of one or more faces from 1 to 6, such as [1, 2, 3, 4, 5, 6]",
		func(face *dice.Face) func(value) *fault { return number(face, 1, 6) })
}

// show quotes a value back to whoever wrote it, briefly.
func show(v value) string {
	const most = 60
	var text string
	switch v := v.(type) {
	case nil:
		text = "empty"
	case string:
		text = strconv.Quote(v)
	case map[string]value:
		text = "a table"
	case []value:
		var items []string
		for _, item := range v[:min(len(v), most)] {
			items = append(items, show(item))
		}
		text = "[" + strings.Join(items, ", ") + "]"
	default:
		text = fmt.Sprint(v)
	}
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
