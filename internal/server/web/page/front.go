package page

import (
	"fmt"

	"bunco/internal/bunco/odds"
	"bunco/internal/bunco/rules"
)

// A Way is one answer to "How will you play?". It sets the pace.
type Way struct {
	Key, Name, Note, Icon string
	Pace                  rules.Pace
	Tables                int    // the most, until the host says otherwise; 0 is any number
	Kinds                 []Kind // the usual one first
}

// A Kind is one of the kinds of dice that go with a Way.
type Kind struct {
	Dice       rules.Dice
	Name, Note string
}

// Ways are offered in this order.
var Ways = []Way{
	{"room", "In a room, with real dice", "A hall, a club or a kitchen table.", "table", rules.Hall().Pace, 0, []Kind{
		{rules.Tallied, "Keep every table’s score", "On a phone at the table, or typed from paper. We tell everyone where to sit."},
		{rules.Cards, "Paper scorecards", "One laptop and no Wi-Fi. You type each player’s total after each game."},
	}},
	{"online", "Online now", "Together or apart, each on their own phone.", "phone", rules.Hall().Pace, 0, []Kind{
		{rules.Rolled, "We roll the dice", "One tap to roll."},
		{rules.Typed, "Real dice, on a video call", "Players or the host type what each roll shows."},
	}},
	{"days", "Over days", "Roll when you have a moment. Each turn can take a day.", "calendar", rules.Forum().Pace, 3, []Kind{
		{rules.Rolled, "Play here", "We roll the dice, watch the clock and move everyone."},
		{rules.Typed, "Play on our own forum", "You paste in the rolls, and copy the scores back."},
	}},
}

type ruleChoice struct {
	preset     rules.Preset
	name, note string
}

func ruleChoices() []ruleChoice {
	size := func(r rules.Rules) string {
		return fmt.Sprintf("%s of %s.", rules.Count(r.Games, "game"), rules.Count(r.Rounds, "round"))
	}
	return []ruleChoice{
		{rules.ClassicPreset, "Classic", size(rules.Classic()) + " Winners move up, losers move down. The game most clubs know."},
		{rules.HallPreset, "Hall night", size(rules.Hall()) + " A die picks each round’s number, and the highest total wins. It spells the word “Bunko”."},
		{rules.ForumPreset, "Forum", size(rules.Forum()) + " Pick your own partner, with prizes for nearly everything."},
	}
}

// Join asks a guest for their name.
func Join(s Scene, asked Asked) Page { return Page{Title: "Join", Body: s.join(asked)} }

// lengthOf says how long a ready-made set of rules takes, played one way.
func lengthOf(preset rules.Preset, way Way) string {
	r, _ := preset.Rules()
	r.Pace = way.Pace
	return odds.LengthOf(r, way.Kinds[0].Dice, way.Pace.MissedTurns > 0, 0).Words()
}

// HowWePlay is the event's own rules in plain words.
func HowWePlay(s Scene) (Page, error) {
	return Page{Title: "How we play", Tab: rulesTab, Body: s.howWePlay(), Changed: s.following()}, nil
}
