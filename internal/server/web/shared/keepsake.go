package shared

import (
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
)

// A keepsakeView is the results picture. The big screen shows it as it is, and keepsake.js draws it as an image.
type keepsakeView struct {
	*ui.Basics
	day         time.Time
	dayIsGiven  bool // by the invitation. If not, the script says it in the reader's time zone
	honours     []honour
	forEveryone string
}

// mostHonours is how many prizes fit a TV, in letters that the room can read.
const mostHonours = 30

// An honour is a prize, its winners and a line about the rest of its podium.
type honour struct{ prize, icon, winners, more string }

// Keepsake is the results picture of a finished event.
func Keepsake(c *ui.Context) templ.Component {
	whole := NewCeremony(c)
	whole.Now = len(whole.Prizes)
	v := &keepsakeView{Basics: c.Basics, day: c.Created, honours: honours(c, whole.Announced()), forEveryone: ForEveryone(c)}
	if len(v.honours) > mostHonours {
		rest := honour{prize: rules.Count(len(v.honours)-mostHonours+1, "more prize"), icon: "gift", winners: "See the results"}
		v.honours = append(v.honours[:mostHonours-1], rest)
	}
	if !c.Invitation.Starts.IsZero() {
		v.day, v.dayIsGiven = c.Invitation.Local(), true
	}
	return v.html()
}

func honours(c *ui.Context, prizes []Announcement) []honour {
	return ui.Map(prizes, func(a Announcement) honour {
		best := a.Places[0]
		h := honour{prize: a.Name, icon: a.Icon, winners: Winners(c, best, 4)}
		if best.Number > 1 {
			h.prize += ", " + rules.Ordinal(best.Number) + " place"
		}
		more := []string{best.Feat, best.Payout}
		for _, p := range a.Places[1:min(len(a.Places), Podium)] {
			if a.HasPlaces {
				more = append(more, rules.Ordinal(p.Number)+"\u00a0"+Winners(c, p, 2))
			} else {
				more = append(more, "also\u00a0"+Winners(c, p, 2))
			}
		}
		h.more = strings.Join(slices.DeleteFunc(more, func(part string) bool { return part == "" }), " · ")
		return h
	})
}

// InSuspense reports whether the big screen has winners still to show. Until the host begins, that
// is only for those in a hall: a game on phones may have no prize-giving, and a watcher may be at home.
func InSuspense(c *ui.Context) bool {
	inHall := !c.Dice.ByRoll() && (len(c.Mine) > 0 || c.Pad != 0)
	return (inHall || c.Ceremony > 0) && !CeremonyOver(c)
}

// Withheld shows only what the big screen has, and cheers if that is me. The rest is there for a reader who asks.
func Withheld(c *ui.Context, me record.ID, rest templ.Component) templ.Component {
	announced := NewCeremony(c).Announced()
	var won []string
	for _, a := range announced {
		if i := slices.IndexFunc(a.Places, func(p Place) bool { return slices.Contains(p.Winners, me) }); i >= 0 && a.HasPlaces {
			won = append(won, a.Name+", "+rules.Ordinal(a.Places[i].Number)+" place")
		} else if i >= 0 {
			won = append(won, a.Name)
		}
	}
	return withheld(won, honours(c, announced), rest)
}
