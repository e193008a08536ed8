package cookie

import (
	"net/http"
	"strings"

	"bunco/internal/event/access"
)

// A cookie at Path=/ goes with every request, and a proxy limits the size of that
// header. So the oldest are archived: moved to their own event's paths, where they
// still work but are sent with no other request.
const (
	archivePrefix = "bunco-archived_"
	// nginx takes 8 KB in one header of a request, and 4 KB in all those of a response.
	maxCookieHeader = 4096
	maxSetCookies   = 1000 // one answer may go over this by one event's cookies
)

// Rotate archives a browser's oldest cookies if it sends too many. When it
// returns to an archived event, that cookie becomes the newest at Path=/.
func Rotate(w http.ResponseWriter, r *http.Request) {
	excess := size(r.Header["Cookie"]) - maxCookieHeader
	cookies := r.Cookies()
	for _, cookie := range cookies {
		if event, archived := eventOf(cookie, archivePrefix); archived {
			Keep(w, r, event, Held(r, event)...)
			setArchived(w, r, event, "")
			return // this response has no room for more
		}
	}
	for _, cookie := range cookies { // which come oldest first
		if excess <= 0 || size(w.Header()["Set-Cookie"]) > maxSetCookies {
			return
		}
		if event, ours := eventOf(cookie, cookiePrefix); ours {
			setArchived(w, r, event, cookie.Value)
			Keep(w, r, event)
			excess -= len(cookie.Name) + len("=") + len(cookie.Value) + len("; ")
		}
	}
}

func eventOf(cookie *http.Cookie, prefix string) (access.EventID, bool) {
	id, found := strings.CutPrefix(cookie.Name, prefix)
	return access.EventID(id), found && access.EventID(id).Valid()
}

func setArchived(w http.ResponseWriter, r *http.Request, event access.EventID, value string) {
	name := archivePrefix + string(event)
	http.SetCookie(w, newCookie(r, name, "/e/"+string(event), value))
	// Chrome keeps 180 cookies for a site, and drops those of low priority first.
	w.Header().Add("Set-Cookie", newCookie(r, name, "/api/v1/events/"+string(event), value).String()+"; Priority=Low")
}

func size(headers []string) (bytes int) {
	for _, header := range headers {
		bytes += len(header)
	}
	return bytes
}
