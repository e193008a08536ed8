package rules

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Changes are some of the settings, as a JSON object.
type Changes struct{ jsontext.Value }

// Over returns a preset's rules with the changes made. With no preset, it changes the rules given.
func (c Changes) Over(preset Preset, otherwise Rules) (r Rules, err error) {
	r = otherwise
	if preset != "" {
		r, err = preset.Rules()
	}
	if err != nil || len(c.Value) == 0 {
		return r, err
	}
	return r.With(c.Value)
}

// AsChanges returns every setting.
func (r Rules) AsChanges() (Changes, error) {
	text, err := json.Marshal(r)
	return Changes{text}, err
}
