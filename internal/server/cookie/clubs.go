package cookie

import (
	"net/http"
	"strings"

	"bunco/internal/event/access"
)

// A club's cookie is never archived, since its link has to last for years.
const (
	clubPrefix    = "bunco-club_"
	maxHeldOfClub = 4
)

// HeldOfClub returns the tokens that a browser holds for a club, the newest first.
func HeldOfClub(r *http.Request, club access.EventID) (tokens []access.Token) {
	cookie, err := r.Cookie(clubPrefix + string(club))
	if err != nil {
		return nil
	}
	for token := range strings.SplitSeq(cookie.Value, ".") {
		if len(tokens) < maxHeldOfClub {
			tokens = append(tokens, access.Token(token))
		}
	}
	return tokens
}

// Clubs returns the clubs that a browser holds tokens for.
func Clubs(r *http.Request) (clubs []access.EventID) {
	for _, cookie := range r.Cookies() {
		if id, ours := eventOf(cookie, clubPrefix); ours {
			clubs = append(clubs, id)
		}
	}
	return clubs
}

// KeepClub tells a browser which tokens to hold for a club. With none, it forgets the club.
func KeepClub(w http.ResponseWriter, r *http.Request, club access.EventID, tokens ...access.Token) {
	keep(w, r, clubPrefix+string(club), tokens[:min(len(tokens), maxHeldOfClub)])
}
