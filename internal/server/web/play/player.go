package play

import (
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A playerView is what is around a player's page at every stage of the event.
type playerView struct {
	*ui.Basics
	me         record.ID
	onPhone    []ui.Person
	lastChance string

	away, seating, played, practice, linksPotluck bool

	body, claims, pausedNote, waitingNote, awayCard, mailCard templ.Component
}

// playerPage is a player's own page.
func playerPage(c *ui.Context) (ui.Page, error) {
	g, err := c.Guest()
	if err != nil {
		return ui.Page{}, err
	}
	me := g.ID
	if !c.IsMine(me) {
		return ui.Page{}, refusal.NotYours.Say("This page is for %s. To play, open your own link.", c.Name(me))
	}
	p := stage(c, g)
	v := &playerView{
		Basics: c.Basics, me: me, body: p.Body, claims: shared.WaitingClaims(c, g),
		seating: c.Game.Seating() != nil, practice: shared.Practice(c), linksPotluck: c.Started && shared.HasPotluck(c),
		pausedNote: shared.PausedNote(c), waitingNote: shared.WaitingNote(c), awayCard: shared.AwayCard(c, me), mailCard: templ.NopComponent,
	}
	if len(c.Mine) > 1 {
		v.onPhone = c.People(c.Mine...)
	}
	if player := c.Game.Player(me); player != nil {
		v.away, v.played = player.AwayAt(c.Now), player.Played
		if c.Game.LastChance(me) && (player.Missed > 0 || c.HasTurn(me)) {
			v.lastChance = lastChance(c, me)
		}
	}
	if !g.GetsMail() {
		v.mailCard = shared.MailCard(c, g)
	}
	p.Tab, p.Body, p.Player, p.Awake = ui.PlayTab, v.html(), me, c.AtTables()
	if c.IsHost {
		p.Changed = p.Changed.And(live.GuestList) // to say that someone is waiting
	}
	return p, nil
}

// stage chooses what a player's page is about now.
func stage(c *ui.Context, guest *guests.Guest) ui.Page {
	g, me := c.Game, guest.ID
	switch {
	case c.Finished:
		return ui.Page{Title: "Results", Body: finale(c, me), Changed: c.Following().And(live.GuestList), Say: "The game is over."}
	case !c.Started:
		return ui.Page{Title: "You’re in", Body: lobby(c, guest), Changed: c.Following().And(live.GuestList)}
	case g.Picking != nil && g.Picking.TableOf(me) != nil:
		t := g.Picking.TableOf(me)
		p := ui.Page{Title: "Pick a partner", Body: pick(c, me, t), Changed: c.Following(), Say: "Pick your partner."}
		if t.Settled {
			p.Title, p.Say = "Next round", "Your partner is "+c.Name(t.Seats.PartnerOf(me))
		}
		return p
	case g.LeavingFrom(me) != nil && !g.LeavingFrom(me).Done():
		t := tableContext{c, g.Current(), g.LeavingFrom(me), me}
		return ui.Page{Title: g.TableName(t.table.Number), Body: leaving(playing(t)), Changed: t.changed()}
	case !g.Seated(me):
		where := shared.Whereabouts(c, me)
		return ui.Page{Title: where, Body: waiting(c.Basics, where, placeInLine(c, me)), Changed: c.Following().And(live.GuestList)}
	case c.Dice == rules.Cards:
		return ui.Page{Title: shared.Progress(c), Body: withCards(c, me), Changed: c.Following().And(live.GuestList)}
	}
	t := seatedAt(c, me)
	if !shared.PlayedRound(c, me) {
		return ui.Page{Title: "Next round", Body: joining(t), Changed: t.changed().And(live.Cards)}
	}
	p := ui.Page{Title: g.TableName(t.table.Number), Changed: t.changed(), Say: t.say()}
	if t.table.Done() {
		p.Body, p.Say = roundOver(t), p.Say+" "+whereNext(c, me, t)
		p.Changed = p.Changed.And(live.Cards) // the next partner is known when another table is done
		return p
	}
	p.Body = playing(t)
	if t.mayRoll() {
		p.Title = ui.YourTurn
	}
	return p
}

// addressed says whom a line is for, on a phone that is shared.
func addressed(c *ui.Context, me record.ID, line string) string {
	if len(c.Mine) > 1 {
		return c.Name(me) + ": " + line
	}
	return line
}

func lastChance(c *ui.Context, me record.ID) string {
	if missed := c.Game.Player(me).Missed; missed > 0 {
		return "You missed " + rules.Count(missed, "turn") + ". Miss your next one too, and your seat goes to someone else."
	}
	return "If you miss this turn, your seat goes to someone else."
}

// sendAway takes the day that someone will be back on, in their own time zone.
func sendAway(r *handle.Request, f handle.Form) (string, error) {
	a := game.Away{Player: f.ID("player")}
	if day := f.Get("until"); day != "" {
		var err error
		if a.Until, err = time.ParseInLocation(time.DateOnly, day, guests.Zone(f.Get("zone")).Location()); err != nil {
			return "", refusal.Malformed.Say("Please give the day as year-month-day, such as 2026-11-30.")
		}
	}
	_, err := r.Do(f, a)
	return "", err
}
