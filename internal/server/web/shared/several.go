package shared

import (
	"net/url"
	"path"
	"regexp"

	"bunco/internal/format/roster"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/names"
)

var joinsNames = regexp.MustCompile(`(?i) and |[&+/,;]`)

// severalIn returns the people whom a list's reader finds in one name, if there is more than one.
func severalIn(typed string) []string {
	name, err := names.Name(typed)
	if err != nil || !joinsNames.MatchString(name) {
		return nil
	}
	list, _ := roster.Read([]byte(name)) // what makes no list is one name
	people := list.People
	if len(people) == 1 && people[0].Doubt != "" {
		people = roster.Split(people[0])
	}
	if len(people) < 2 {
		return nil
	}
	return ui.Map(people, func(p roster.Person) string { return p.Name })
}

// AskingIfSeveral wraps the form that adds someone, so that "Carol and Dot" is not taken for one person unasked.
func AskingIfSeveral(add handle.FormFunc) handle.FormFunc {
	return func(r *handle.Request, f handle.Form) (string, error) {
		if _, err := r.Host(); err != nil {
			return "", err
		}
		people := severalIn(f.Get("name"))
		switch {
		case people == nil || f.Has("me") || f.Has("one"):
			return add(r, f)
		case !f.Has("each"):
			return ui.Path(r.Event.ID, "import") + "?" + url.Values{"name": {f.Get("name")}, "from": {path.Base(r.HTTP.URL.Path)}}.Encode(), nil
		}
		for i, name := range people {
			one := url.Values{"name": {name}, "once": {f.Get("once") + "." + ui.Number(i)}}
			if _, err := add(r, handle.Form{Values: one}); err != nil {
				return "", err
			}
		}
		return "", nil
	}
}

// SeveralPage is the question that [AskingIfSeveral] leads to, if the address has one.
func SeveralPage(c *ui.Context) (_ ui.Page, asked bool) {
	query := c.Request.URL.Query()
	people, from := severalIn(query.Get("name")), query.Get("from")
	if people == nil {
		return ui.Page{}, false
	}
	if from != "people" && from != "replies" {
		from = "host"
	}
	return ui.Page{Title: "More than one person?", Tab: ui.HostTab, Body: several(c.Path(from), query.Get("name"), people, c.Signups)}, true
}
