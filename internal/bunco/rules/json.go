package rules

import (
	"strings"

	"github.com/go-json-experiment/json"

	"bunco/internal/refusal"
)

// UnmarshalJSON reads rules as a record holds them: no preset's name, and
// every setting that can change a score and is not optional.
func (r *Rules) UnmarshalJSON(text []byte) error {
	values, err := jsonObject(text)
	if err != nil {
		return err
	}
	*r = Classic()
	r.Pace = Pace{}
	// Replaying ignores these, so a bad one must not spoil a record.
	for _, s := range r.pacing() {
		if v, given := values[s.key]; given && s.set(v) != nil {
			delete(values, s.key)
		}
	}
	if f := setAll(r.settings(), values); f != nil {
		return f.refusal()
	}
	return requireAll(r.scoring(), values).refusal()
}

// With returns the rules with the settings of a JSON object changed, ready to play.
func (r Rules) With(changes []byte) (Rules, error) {
	if len(changes) > MaxFile {
		return Rules{}, refusal.TooLarge.Say("rules can have at most %d KB.", MaxFile>>10)
	}
	values, err := jsonObject(changes)
	if err != nil {
		return Rules{}, err
	}
	if f := r.change(values); f != nil {
		return Rules{}, f.refusal()
	}
	return r, nil
}

// UnmarshalJSON reads a list of prizes, and checks it as the rules do.
func (ps *Prizes) UnmarshalJSON(text []byte) error {
	if err := checkWidth(text); err != nil {
		return err
	}
	var v value
	if err := json.Unmarshal(text, &v); err != nil {
		return refusal.BadRules.Say("prizes is not valid JSON.")
	}
	if f := ps.set(v); f != nil {
		return f.under("prizes").refusal()
	}
	return nil
}

func jsonObject(text []byte) (map[string]value, error) {
	if err := checkWidth(text); err != nil {
		return nil, err
	}
	var values map[string]value
	if err := json.Unmarshal(text, &values); err != nil {
		return nil, refusal.BadRules.Say("rules must be a JSON object of settings, each given once.")
	}
	return values, nil
}

// change applies settings to rules that are meant for play.
func (r *Rules) change(values map[string]value) *fault {
	if f := setAll(r.settings(), values); f != nil {
		return f
	}
	if r.RoundEnds == Timer && r.RoundTime == 0 && !r.BuncoRingsBell {
		return &fault{[]string{"round_ends"}, `is "timer", which needs a round_time such as "3m", or bunco_rings_bell`}
	}
	return nil
}

func (f *fault) String() string {
	// Inside a prize the path is prizes, its number, and perhaps a key.
	where := f.path[0]
	switch len(f.path) {
	case 2:
		where = "prizes: prize " + f.path[1]
	case 3:
		where = "prizes: in prize " + f.path[1] + ", " + f.path[2]
	}
	return strings.ToValidUTF8(where, "?") + " " + f.problem + "."
}

func (f *fault) refusal() error {
	if f == nil {
		return nil
	}
	return refusal.BadRules.Say("%s", f)
}
