package email_test

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
)

func TestAPlayerHearsOfEachStepOfTheGame(t *testing.T) {
	inClub(t, func(c *club) {
		c.subscribe("p1")
		c.do(c.Host, game.NextRound{})
		c.wantMail(grace, "p1", "Pick a partner: Friday", "Hello Ann,", "for round 1", "You have a seat, at the head table.")
		c.wantNone(gap)

		c.do(c.Host, game.NextRound{})
		for holder, _ := c.holder(); holder != "p1"; holder, _ = c.holder() {
			c.playTurn()
		}
		c.wantMail(grace, "p1", "It’s your turn", "rolling for 1s", "until Saturday 1 January, 7:32 pm EST")
		c.wantNone(gap)

		// Picking opens a few seconds after the round ends, and must not wait for a later mail.
		c.do(c.Host, game.Bell{})
		c.wantMail(grace, "p1", "Pick a partner", "for round 2", "Round 1 is over.")
		c.wantNone(2 * gap)

		c.do(c.Host, game.End{})
		c.wantMail(grace, "p1", "The results are in", "You won:", "500")
		c.restart()
		c.wantNone(day)
	})
}

func TestAnOwedTurnSaysThatTheRoundIsEnding(t *testing.T) {
	const ending = "The round is ending, but everyone gets a turn."
	inClub(t, func(c *club) {
		c.everyoneRolls = true
		c.create("Saturday", "Ann", "Bea", "Cy", "Di")
		holder, partner := c.start()
		c.subscribe(holder)
		if m := c.wantMail(grace, holder, "It’s your turn"); strings.Contains(m.body, ending) {
			c.Errorf("before the bell, the mail says: %s", m.body)
		}
		c.do(c.Host, game.Bell{})
		c.playTurn()
		c.playTurn()
		c.subscribe(partner)
		c.wantMail(grace, partner, "It’s your turn", ending)
	})
}

func TestTheReminderComesAtFourFifthsOfTheTime(t *testing.T) {
	inClub(t, func(c *club) {
		holder, _ := c.start()
		c.subscribe(holder)
		c.wantMail(grace, holder, "It’s your turn")
		c.wantNone(day*4/5 - grace - time.Second)
		c.wantMail(time.Second, holder, "Your time to roll is nearly up", "It’s still your turn")
		c.wantNone(day / 2)
	})
}

func TestAPlayerIsWarnedBeforeTheMissedTurnThatCostsTheirSeat(t *testing.T) {
	const warning = "If you miss one more turn, you will lose your seat."
	inClub(t, func(c *club) {
		holder, partner := c.start()
		c.subscribe(holder)
		for _, m := range c.mails(day + time.Minute) {
			if strings.Contains(m.body, "lose your seat") {
				c.Errorf("a warning with no turn missed: %s", m.body)
			}
		}
		c.do(c.as(partner), game.Roll{Table: 1, WholeTurn: true})
		for range 3 {
			c.playTurn()
		}
		c.wantMail(grace, holder, "It’s your turn", warning)
		c.wantMail(day*4/5, holder, "Your time to roll is nearly up", warning)
		c.wantMail(day/5, holder, "Your seat has been given up")
	})
}

func TestNobodyHearsOfATurnThatTheyHavePlayed(t *testing.T) {
	inClub(t, func(c *club) {
		holder, _ := c.start()
		c.subscribe(holder)
		c.playTurn()
		if m := c.wantMail(grace, holder, "You have a seat"); strings.Contains(m.body, "turn") {
			c.Errorf("the mail speaks of a turn: %s", m.body)
		}
		c.wantNone(day - time.Hour)
	})
}

func TestAPartnerHearsThatTheyMayRoll(t *testing.T) {
	inClub(t, func(c *club) {
		_, partner := c.start()
		c.subscribe(partner)
		c.wantMail(grace, partner, "You have a seat")
		c.wantNone(day - grace)
		c.wantMail(grace+time.Second, partner, "You may roll for", "your partner")
	})
}

func TestASubstituteHearsOfTheirSeat(t *testing.T) {
	inClub(t, func(c *club) {
		c.subscribe("p5")
		_, partner := c.start()
		c.wantNone(time.Hour)
		c.do(c.Host, game.Replace{Player: partner, With: "p5"})
		c.wantMail(grace, "p5", "You have a seat", "Hello Mo,")
	})
}

func TestSomeoneHearsThatTheyHaveLostTheirSeat(t *testing.T) {
	inClub(t, func(c *club) {
		_, partner := c.start()
		c.subscribe(partner)
		c.do(c.Host, game.Replace{Player: partner, With: "p5"})
		c.wantMail(grace, partner, "Your seat has been given up", "still count")
	})
}

func TestATurnThatAPauseHeldBackIsToldAfterIt(t *testing.T) {
	inClub(t, func(c *club) {
		holder, _ := c.start()
		c.subscribe(holder)
		c.do(c.Host, game.Pause{})
		c.wantMail(day, holder, "You have a seat")
		c.do(c.Host, game.Resume{})
		c.wantMail(grace, holder, "It’s your turn")
	})
}

func TestAFastTableGetsNoFlood(t *testing.T) {
	for name, test := range map[string]struct {
		turn        time.Duration
		least, most int
	}{
		"at the table": {10 * time.Second, 0, 0},
		"a bit slower": {3 * time.Minute, 1, 4},
	} {
		t.Run(name, func(t *testing.T) {
			inClub(t, func(c *club) {
				c.subscribe("p1", "p2", "p3", "p4")
				c.start()
				c.mails(2 * gap)
				got := map[string]int{}
				for range 32 {
					c.playTurn()
					for _, m := range c.mails(test.turn) {
						got[m.to[0]]++
					}
				}
				most := slices.Max(append(slices.Collect(maps.Values(got)), 0))
				if most < test.least || most > test.most {
					c.Errorf("8 turns each brought %v, want %d to %d each", got, test.least, test.most)
				}
			})
		})
	}
}

func TestAnUnconfirmedAddressGetsOnlyTheRequest(t *testing.T) {
	inClub(t, func(c *club) {
		holder, _ := c.start()
		request := c.ask(holder)
		if request.link("/go/") != "" {
			c.Errorf("a stranger could play with this: %s", request.body)
		}
		c.visit(http.MethodGet, request.link("/confirm"), "", http.StatusOK) // a mail app's preview
		c.visit(http.MethodPost, access.MailPath(c.Event.ID, holder, c.as(holder).Token, "confirm"), "", http.StatusNotFound)
		c.do(event.Visitor, event.MailLinks{Email: address(holder)})
		c.wantNone(day - time.Hour)

		// One address's proof confirms no other.
		c.do(c.as(holder), event.Subscribe{Email: address("stranger")})
		c.wantMail(0, "stranger", "Please confirm")
		c.visit(http.MethodPost, request.link("/confirm"), "", http.StatusNotFound)
		c.do(c.Host, game.End{})
		c.wantNone(day)
	})
}

func TestOnlyAPlayerSubscribesAndOnlyToAnAddress(t *testing.T) {
	inClub(t, func(c *club) {
		if _, err := c.event().Do(c.Host, "", event.Subscribe{Email: address("p1")}); !refusal.NotYours.Is(err) {
			c.Errorf("for the host, got %v", err)
		}
		for _, typed := range []string{"ann", "a@example.org, b@example.org", "a@example.org\r\nBcc: b@example.org"} {
			if _, err := c.event().Do(c.as("p1"), "", event.Subscribe{Email: typed}); !refusal.Malformed.Is(err) {
				c.Errorf("for %q, got %v", typed, err)
			}
		}
		c.wantNone(time.Hour)
	})
}

func TestAStrangerCannotBePestered(t *testing.T) {
	inClub(t, func(c *club) {
		for range 2 {
			c.create("Another", "Ann", "Bea")
			for _, p := range slices.Repeat(c.Players, 5) {
				c.do(c.as(p.ID), event.Subscribe{Email: address("stranger")})
			}
		}
		if _, err := c.event().Do(c.as("p1"), "", event.Subscribe{Email: address("another")}); !refusal.NoMail.Is(err) {
			c.Errorf("a sixth request got %v", err)
		}
		if got := len(c.mails(2 * day)); got != 5 {
			c.Errorf("20 requests sent %d mails, want 5", got)
		}
	})
}

func TestOneClickUnsubscribes(t *testing.T) {
	inClub(t, func(c *club) {
		holder, _ := c.start()
		c.subscribe(holder)
		m := c.wantMail(grace, holder, "It’s your turn")
		stop := m.link("/stop")
		if m.header.Get("List-Unsubscribe") != "<"+site+stop+">" || m.header.Get("List-Unsubscribe-Post") != "List-Unsubscribe=One-Click" {
			c.Fatalf("the headers are %v", m.header)
		}
		c.visit(http.MethodGet, stop, "", http.StatusOK) // a preview stops nothing
		c.wantMail(day*4/5, holder, "Your time to roll")
		c.visit(http.MethodPost, stop, "List-Unsubscribe=One-Click", http.StatusOK)
		c.do(c.Host, game.End{})
		c.wantNone(day)
	})
}

func TestALostLinkIsSentAgainOnce(t *testing.T) {
	inClub(t, func(c *club) {
		c.subscribe("p2")
		again := "/j/" + string(c.JoinCode) + "/again"
		unknown := c.visit(http.MethodPost, again, "email=nobody@example.org", http.StatusOK)
		for range 3 {
			if c.visit(http.MethodPost, again, "email=P2@example.org", http.StatusOK) != unknown {
				c.Error("the page tells a known address from an unknown one")
			}
		}
		c.wantMail(time.Hour, "p2", "Your link", site+"/go/")
	})
}

func TestCancellingSomeonesLinksStopsTheirMail(t *testing.T) {
	inClub(t, func(c *club) {
		confirm := c.ask("p1").link("/confirm")
		c.visit(http.MethodPost, confirm, "", http.StatusOK)
		_, err := c.event().Do(c.Host, "", event.NewLink{Player: "p1", Cancel: true})
		must(c.T, err)
		c.visit(http.MethodPost, confirm, "", http.StatusNotFound)
		c.do(event.Visitor, event.MailLinks{Email: address("p1")})
		c.start()
		c.wantNone(time.Hour)
	})
}

func TestNamesAndTitlesAddNoHeaders(t *testing.T) {
	inClub(t, func(c *club) {
		const forged = "\r\nBcc: x@example.org\r\n.\r\nRCPT TO:<x@example.org>"
		c.create("Zoë’s"+forged, "A"+forged, "B"+forged, "C"+forged, "D"+forged)
		holder, partner := c.start()
		c.subscribe(partner)
		c.do(c.Host, game.Away{Player: holder})
		m := c.wantMail(grace, partner, "You may roll for", "To stop these e-mails")
		if m.header.Get("Bcc") != "" || strings.Count(m.subject, "Bcc: x@example.org . RCPT") != 2 || !strings.Contains(m.subject, "Zoë’s") {
			c.Errorf("the subject is %q, and the headers are %v", m.subject, m.header)
		}
	})
}
