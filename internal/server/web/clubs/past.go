package clubs

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// A pastView is the form for a night that was played on paper, without Bunco.
type pastView struct {
	*visit
	night  club.NightID // empty for a new one
	people []*club.Person
	fields url.Values
}

// pastFeats are the columns of that form.
var pastFeats = []rules.Feat{rules.MostPoints, rules.MostWins, rules.MostLosses, rules.MostBuncos, club.Winnings}

func cellName(id club.PersonID, feat rules.Feat) string { return string(id) + "." + string(feat) }

func pastNightPage(v *visit) (ui.Page, error) {
	view := &pastView{visit: v, people: slices.Concat(v.With(club.Regular), v.With(club.Sub), v.With(club.Left)), fields: url.Values{}}
	if v.r.HTTP.PathValue("night") != "" {
		n, err := v.night()
		if err != nil {
			return ui.Page{}, err
		}
		view.fill(n)
	}
	if f := v.r.Form(); f.Get("do") == "type-night" {
		view.fields = f.Values
	}
	return ui.Page{Title: "A past night", Tab: seasonTab, Frame: ui.Wide, Body: view.html()}, nil
}

func (v *pastView) fill(n *club.Night) {
	v.night = n.ID
	v.fields.Set("day", string(n.Day))
	v.fields.Set("season", ui.Number(n.Season))
	for _, p := range v.ResultsOf(n.ID) {
		for _, feat := range pastFeats {
			v.fields.Set(cellName(p.Person, feat), ui.Number(*p.Of(feat)))
		}
		v.fields.Set(cellName(p.Person, club.Winnings), p.Won.String())
		if p.Bear {
			v.fields.Set("bear", string(p.Person))
		}
	}
}

func (v *pastView) bearChoices() []ui.Option {
	return append([]ui.Option{{Label: "Nobody"}}, v.options(v.people)...)
}

func (v *pastView) seasonChoices() []ui.Option {
	options := []ui.Option{{Label: "The one in which it was played"}, {Value: "0", Label: "This season"}}
	for i, season := range v.Seasons {
		options = append(options, ui.Option{Value: ui.Number(i + 1), Label: season.Name})
	}
	return options
}

func (v *pastView) label(feat rules.Feat) string {
	if feat == club.Winnings {
		return strings.TrimSpace(v.featName(feat) + " " + v.Pattern.Rules.Currency)
	}
	return v.featName(feat)
}

func typeNight(v *visit, f handle.Form) (string, error) {
	c := club.TypeNight{Night: club.NightID(f.Get("night")), Day: club.Day(f.Get("day"))}
	if f.Get("season") != "" {
		c.Season = new(f.Hidden("season"))
	}
	for _, p := range v.People {
		score, played, err := v.readScore(f, p.ID)
		if err != nil {
			return "", refusal.Malformed.Say("%s: %v", v.name(p.ID), err)
		}
		if played {
			c.Scores = append(c.Scores, score)
		}
	}
	result, err := v.do(f, c)
	if len(c.Scores) == 0 {
		return v.path("season"), err
	}
	return v.path("night", string(result.Night)), err
}

// readScore reads one row. Someone whose row is empty did not play.
func (v *visit) readScore(f handle.Form, id club.PersonID) (score club.Score, played bool, _ error) {
	score = club.Score{Person: id, Bear: f.Get("bear") == string(id)}
	for _, feat := range pastFeats {
		typed := strings.TrimSpace(f.Get(cellName(id, feat)))
		var err error
		switch {
		case typed == "":
			continue
		case feat == club.Winnings:
			err = score.Won.UnmarshalJSON([]byte(strings.TrimPrefix(typed, strings.TrimSpace(v.Pattern.Rules.Currency))))
		default:
			*score.Of(feat), err = strconv.Atoi(typed)
		}
		if played = true; err != nil {
			return score, false, refusal.Malformed.Say("“%.20s” is not a number.", typed)
		}
	}
	return score, played || score.Bear, nil
}
