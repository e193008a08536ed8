package plan

import (
	"cmp"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A linksView is every link that the host can hand out.
type linksView struct {
	*ui.Basics
	watcher, screen, door, host access.Token
	coHost                      access.Token // if one has just been made
	recoveryCode                string
}

func newLinksView(c *ui.Context) *linksView {
	return &linksView{
		Basics: c.Basics, watcher: shared.RoleToken(c, access.Watcher), screen: shared.RoleToken(c, access.Screen),
		door: shared.RoleToken(c, access.Door), host: c.Token(ui.AsHost), coHost: newToken(c), recoveryCode: shared.RecoveryCode(c),
	}
}

func linksPage(c *ui.Context) ui.Page {
	return ui.Page{Title: "Links", Tab: ui.HostTab, Frame: ui.Wide, Body: newLinksView(c).html()}
}

func otherDevicePage(c *ui.Context) ui.Page {
	return ui.Page{Title: "Host from another phone or laptop", Tab: ui.HostTab, Body: newLinksView(c).otherDevice()}
}

// newToken returns the token that the page's form has just made. Only its hash is stored.
func newToken(c *ui.Context) access.Token {
	token, _ := c.FormResult.(access.Token)
	return token
}

// newLink shows a guest's link, or lets them play on this device.
func newLink(r *handle.Request, f handle.Form) (string, error) {
	token, err := makeToken(r, f, cmp.Or(f.ID("player"), "nobody")) // with no player, it would be a host's
	if err != nil {
		return "", err
	}
	if f.Has("here") {
		r.Keep(token)
		return ui.Path(r.Event.ID, "play", f.Get("player")), nil
	}
	r.FormResult = token
	return "", nil
}

// newHostLink shows a link for a co-host, or makes this device the only host.
func newHostLink(r *handle.Request, f handle.Form) (string, error) {
	token, err := makeToken(r, f, "")
	if err != nil {
		return "", err
	}
	if f.Has("cancel") {
		r.Keep(token)
		return ui.Path(r.Event.ID, "links") + "?cancelled", nil
	}
	r.FormResult = token
	return "", nil
}

func makeToken(r *handle.Request, f handle.Form, player record.ID) (access.Token, error) {
	result, err := r.Do(f, event.NewLink{Player: player, Cancel: f.Has("cancel")})
	if err != nil {
		return "", err
	}
	return result.Link.Token, nil
}
