package clubs

import (
	"cmp"
	"slices"
	"strconv"

	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/refusal"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A seasonView is one season's standings. The season that is on has the number 0.
type seasonView struct {
	*visit
	number    int
	standings []club.Standing
	nights    []*club.Night
}

func (v *visit) season() *seasonView {
	number := v.b.QueryInt("season", len(v.Seasons), 0)
	played := slices.DeleteFunc(v.Standings(number), func(row club.Standing) bool { return row.Nights == 0 })
	return &seasonView{v, number, played, v.NightsOf(number)}
}

func seasonPage(v *visit) (ui.Page, error) {
	s := v.season()
	return ui.Page{Title: v.SeasonName(s.number), Tab: seasonTab, Frame: ui.Wide, Script: polls, Body: s.html()}, nil
}

// showPage is the year's end, for a TV.
func showPage(v *visit) (ui.Page, error) {
	s := v.season()
	if len(s.nights) == 0 {
		return ui.Page{}, refusal.NotFound.Say("This season has no finished night to show yet.")
	}
	return ui.Page{Title: v.SeasonName(s.number), Frame: ui.BigScreen, Script: "screen.js", Body: s.show()}, nil
}

func (v *seasonView) pathTo(parts ...string) string {
	if v.number == 0 {
		return v.path(parts...)
	}
	return v.path(parts...) + "?season=" + ui.Number(v.number)
}

// A column is one of the numbers in a table of scores.
type column struct {
	name string
	feat rules.Feat
	main bool // the table is in its order
	// roomy is left out on a phone.
	roomy bool
}

const nightsPlayed rules.Feat = "nights"

// columns leaves out what the club does not count, since a column of noughts says nothing.
func (v *visit) columns(rows []club.Standing, feats ...rules.Feat) (all []column) {
	for _, feat := range append(feats, rules.MostPoints, rules.MostWins, rules.MostLosses, rules.MostBuncos, club.Winnings) {
		main := feat == v.RankedBy()
		if main || slices.ContainsFunc(rows, func(row club.Standing) bool { return countOf(row, feat) > 0 }) {
			all = append(all, column{v.featName(feat), feat, main, !main && feat != rules.MostBuncos && feat != club.Winnings})
		}
	}
	return all
}

func (v *visit) featName(feat rules.Feat) string {
	switch feat {
	case rules.MostBuncos:
		return v.Pattern.Rules.Called + "s"
	case club.Winnings:
		return "Prizes"
	default:
		return ui.Capital(string(feat))
	}
}

func countOf(row club.Standing, feat rules.Feat) int64 {
	switch feat {
	case nightsPlayed:
		return int64(row.Nights)
	case club.Winnings:
		return int64(row.Won)
	default:
		return int64(*row.Of(feat))
	}
}

func (v *visit) figure(feat rules.Feat, count int64) string {
	if feat == club.Winnings {
		return v.money(rules.Amount(count))
	}
	return strconv.FormatInt(count, 10)
}

// inWords is "14 wins" or "$20".
func (v *visit) inWords(feat rules.Feat, count int64) string {
	noun := map[rules.Feat]string{
		rules.MostPoints: "point", rules.MostWins: "win", rules.MostLosses: "loss", rules.MostBuncos: v.Pattern.Rules.Called, nightsPlayed: "night",
	}[feat]
	if noun == "" {
		return v.figure(feat, count)
	}
	return rules.Count(int(count), noun)
}

func (v *visit) mostOf(feat rules.Feat) string {
	switch feat {
	case club.Winnings:
		return "Most prize money"
	case rules.MostBuncos:
		return "Most " + v.featName(feat)
	default:
		return "Most " + string(feat)
	}
}

// placeOf is shared by those who are level.
func placeOf(rows []club.Standing, i int, by rules.Feat) int {
	return 1 + slices.IndexFunc(rows, func(other club.Standing) bool { return countOf(other, by) == countOf(rows[i], by) })
}

func asStanding(p club.Played) club.Standing {
	return club.Standing{Person: p.Person, Nights: 1, Totals: p.Totals, Won: p.Won}
}

// resultsOf returns a night's scores, the best first.
func (v *visit) resultsOf(n *club.Night) []club.Standing {
	rows, by := ui.Map(v.ResultsOf(n.ID), asStanding), v.RankedBy()
	slices.SortStableFunc(rows, func(a, b club.Standing) int { return cmp.Compare(countOf(b, by), countOf(a, by)) })
	return rows
}

// An honour is who did best at something over a season.
type honour struct{ title, winners, figure, icon string }

// mostNamed keeps a tie short enough for a TV.
const mostNamed = 4

func (v *visit) fewNames(people []club.PersonID) string {
	if len(people) > mostNamed {
		return rules.Count(len(people), "person")
	}
	return rules.List(ui.Map(people, v.name), "and")
}

// podium returns the first three places.
func (v *seasonView) podium() (places []honour) {
	by := v.RankedBy()
	for i := 0; i < len(v.standings) && i < shared.Podium; {
		best := countOf(v.standings[i], by)
		level := v.whoHas(by, best)
		if best > 0 {
			places = append(places, honour{rules.Ordinal(i + 1), v.fewNames(level), v.inWords(by, best), "cup"})
		}
		i += len(level)
	}
	return places
}

// honours are the season's other bests, unless half the club is level.
func (v *seasonView) honours() (all []honour) {
	for _, col := range v.columns(v.standings, nightsPlayed) {
		if col.main || len(v.standings) == 0 {
			continue
		}
		best := countOf(slices.MaxFunc(v.standings, func(a, b club.Standing) int { return cmp.Compare(countOf(a, col.feat), countOf(b, col.feat)) }), col.feat)
		if people := v.whoHas(col.feat, best); len(people) <= mostNamed {
			all = append(all, honour{v.mostOf(col.feat), v.fewNames(people), v.inWords(col.feat, best), "cup"})
		}
	}
	if bear := v.Bear(); bear.Person != "" && bear.Season == v.number {
		all = append(all, honour{"Holding the Bear", v.name(bear.Person), "", "bear"})
	}
	return all
}

func (v *seasonView) whoHas(feat rules.Feat, count int64) (people []club.PersonID) {
	for _, row := range v.standings {
		if countOf(row, feat) == count {
			people = append(people, row.Person)
		}
	}
	return people
}

// inAll is "12 nights, 41 Buncos and $720 in prizes".
func (v *seasonView) inAll() string {
	var all club.Standing
	for _, row := range v.standings {
		all.Add(row.Totals)
		all.Won += row.Won
	}
	parts := []string{rules.Count(len(v.nights), "night")}
	if all.Buncos > 0 {
		parts = append(parts, v.inWords(rules.MostBuncos, int64(all.Buncos)))
	}
	if all.Won > 0 {
		parts = append(parts, v.money(all.Won)+" in prizes")
	}
	return rules.List(parts, "and")
}

// holders says who set a record, and when if it was set once.
func (v *visit) holders(r club.Record) string {
	if first := r.Holders[0]; len(r.Holders) == 1 {
		return v.name(first.Person) + ", " + first.Day.Format("January 2006")
	}
	var people []club.PersonID
	for _, p := range r.Holders {
		if !slices.Contains(people, p.Person) {
			people = append(people, p.Person)
		}
	}
	return v.fewNames(people)
}
