package ui

import (
	"net/url"
	"strings"

	"bunco/internal/event/access"
	"bunco/internal/lan"
)

// Origin is the site's address as guests should be given it.
type Origin struct {
	Secure bool
	Host   string
	Given  bool // by whoever runs the site, as its public address
}

// URL returns the full address of a path.
func (o Origin) URL(path string) string {
	if o.Secure {
		return "https://" + o.Host + path
	}
	return "http://" + o.Host + path
}

// Reach says from where the address can be opened.
func (o Origin) Reach() lan.Reach {
	reach := lan.ReachOf(o.Host)
	if reach == lan.Perhaps && o.Given {
		return lan.Anywhere
	}
	return reach
}

// MayReachHomes reports whether a link is worth sending to guests at home.
func (o Origin) MayReachHomes() bool { return o.Reach() >= lan.Perhaps }

// Path returns the address of one of an event's pages.
func Path(id access.EventID, parts ...string) string {
	var b strings.Builder
	b.WriteString("/e/" + string(id))
	for _, part := range parts {
		b.WriteString("/" + url.PathEscape(part))
	}
	return b.String()
}

// Landing returns the page that an identity starts on.
func Landing(id access.EventID, who access.Identity) string {
	switch who.Role {
	case access.Host:
		return Path(id, "host")
	case access.Player:
		return Path(id, "play", string(who.Player))
	case access.Pad:
		return Path(id, "pad", Number(who.Table))
	case access.Screen:
		return Path(id, "screen")
	case access.Door:
		return Path(id, "door")
	default:
		return Path(id, "tables")
	}
}
