package email_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"bunco/internal/bunco/rules"
	clubs "bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/store"
)

// A circle is a club that meets monthly, whose mail goes through the same sender as the game's.
type circle struct {
	*club
	made  live.CreatedClub
	night clubs.NightID
}

func monthly(members ...string) clubs.Plan {
	return clubs.Plan{Name: "Dice Divas", Pattern: event.Pattern{Dice: rules.Tallied, Rules: rules.Classic()}, Members: members, Usual: clubs.Usual{Week: 4, Weekday: "thursday"}}
}

func (c *club) circle() circle {
	made, err := c.service.CreateClub(c.Context(), monthly("Ann", "Bea", "Cy"))
	must(c.T, err)
	return circle{c, made, made.Coming().ID}
}

func (c circle) state() *clubs.State {
	state, err := c.service.Club(c.Context(), c.made.ID)
	must(c.T, err)
	return state
}

func (c circle) send(by clubs.Caller, command clubs.Command) {
	c.Helper()
	_, err := c.service.DoInClub(c.Context(), c.made.ID, by, "", command)
	must(c.T, err)
	synctest.Wait()
}

func (c circle) organise(command clubs.Command) {
	c.send(c.made.Identify(c.made.Organiser)[0], command)
}

func (c circle) give(id clubs.PersonID) {
	c.send(c.made.Identify(c.made.TokenOf(id))[0], clubs.Subscribe{Email: string(id) + "@example.org"})
}

// follow does what the page at a mail's link does.
func (c circle) follow(link string) {
	c.Helper()
	parts := strings.Split(link, "/")
	c.send(clubs.Server, clubs.SetMail{Person: clubs.PersonID(parts[4]), Proof: access.Token(parts[5]), On: parts[6] == "confirm"})
}

func (c circle) wantLetter(after time.Duration, to clubs.PersonID, subject string) received {
	c.Helper()
	got := c.mails(after)
	if len(got) != 1 || !slices.Equal(got[0].to, []string{string(to) + "@example.org"}) || !strings.HasPrefix(got[0].subject, subject) {
		c.Fatalf("got %v, want one mail to %s, %q. The log says: %s", got, to, subject, &c.log)
	}
	return got[0]
}

func (c circle) confirm(id clubs.PersonID) {
	c.Helper()
	c.give(id)
	c.follow(c.wantLetter(0, id, "Please confirm your address: Dice Divas").link("/confirm"))
}

func (c circle) wantUnsent(id clubs.PersonID, words string) {
	c.Helper()
	if got := c.state().Person(id).Unsent; !strings.Contains(got, words) || words == "" && got != "" {
		c.Errorf("%s is told %q, want %q", id, got, words)
	}
}

func TestAClubsMessagesGoToThoseWhoHaveConfirmed(t *testing.T) {
	inClub(t, func(game *club) {
		c := game.circle()
		c.confirm("m1")
		c.give("m2")
		if asked := c.wantLetter(0, "m2", "Please confirm"); asked.link("/go/") != "" {
			c.Errorf("a mail that may reach a stranger has her link:\n%s", asked.body)
		}

		c.organise(clubs.Send{Night: c.night, Topic: clubs.Invitation})
		m := c.wantLetter(0, "m1", "Can you come on 27 January?")
		message, _ := c.state().MessageOn(c.night, clubs.Invitation)
		if !strings.Contains(m.body, message.Text) || m.link("/go/") != clubs.LinkPath(c.made.ID, c.made.TokenOf("m1")) {
			c.Errorf("the mail lacks the message, or her own link:\n%s", m.body)
		}
		if m.header.Get("List-Unsubscribe") != "<"+site+m.link("/stop")+">" || m.header.Get("List-Unsubscribe-Post") != "List-Unsubscribe=One-Click" {
			c.Errorf("one click will not stop it: %v", m.header)
		}
		c.organise(clubs.Send{Night: c.night, Topic: clubs.Invitation})
		c.restart()
		c.wantNone(day)

		c.follow(m.link("/stop"))
		c.organise(clubs.Send{Night: c.night, Topic: clubs.Reminder})
		c.wantNone(day)
	})
}

func TestAClubsMailOutlastsAnOutageWhileItIsTrue(t *testing.T) {
	inClub(t, func(game *club) {
		c := game.circle()
		c.confirm("m1")
		c.confirm("m2")
		c.smtp.down.Store(true)
		c.organise(clubs.Send{Night: c.night, Topic: clubs.Reminder})
		c.wantNone(time.Minute)
		c.wantUnsent("m1", "keep trying")
		c.organise(clubs.Reply{Night: c.night, Person: "m2", Reply: "no"})
		c.restart()
		c.smtp.down.Store(false)

		if m := c.wantLetter(time.Hour, "m1", "Don’t forget"); !strings.Contains(m.body, "1 sub") {
			c.Errorf("the mail is not as things stand:\n%s", m.body)
		}
		c.wantUnsent("m1", "")
		c.wantUnsent("m2", "will not be sent")

		c.smtp.refuse("RCPT", "550 5.1.1 No such user")
		c.give("m3")
		c.wantUnsent("m3", "check its spelling")
		c.smtp.mend()
		c.wantNone(day)
		if strings.Contains(c.log.String(), "@example.org") {
			c.Errorf("the log has an address: %s", &c.log)
		}
	})
}

func TestALetterThatADeadServerClaimedIsSentLater(t *testing.T) {
	inClub(t, func(game *club) {
		c := game.circle()
		c.smtp.down.Store(true)
		c.give("m1")
		l, _ := c.state().NextLetter()
		c.send(clubs.Server, clubs.MoveLetter{Letter: l, To: time.Now().Add(2 * time.Minute)})
		c.smtp.down.Store(false)
		c.wantNone(time.Minute)
		c.wantLetter(time.Minute, "m1", "Please confirm")
	})
}

func TestClubsAndEventsShareTheDaysRequestsToConfirm(t *testing.T) {
	inClub(t, func(game *club) {
		game.dailyConfirms = 6
		game.restart()
		for range 5 {
			game.circle().confirm("m1")
		}
		c := game.circle()
		c.give("m1")
		c.wantUnsent("m1", "Too many have gone to that address")
		c.ask("p1")
		c.give("m2")
		c.wantNone(time.Hour)
		c.wantUnsent("m2", "tomorrow")
		c.wantLetter(day, "m2", "Please confirm")
	})
}

func TestADamagedClubHoldsUpNoOthersMail(t *testing.T) {
	inClub(t, func(game *club) {
		damaged, c := game.circle(), game.circle()
		db, err := sql.Open("sqlite", filepath.Join(c.dir, store.FileName))
		must(c.T, err)
		defer db.Close()
		_, err = db.ExecContext(c.Context(), fmt.Sprintf(`UPDATE clubs SET details = '[', wake = 1 WHERE id = '%s'`, damaged.made.ID))
		must(c.T, err)
		c.give("m1")
		c.wantLetter(5*time.Second, "m1", "Please confirm")
	})
}
