package e2e

import (
	"io"
	"mime/quotedprintable"
	"net"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/emersion/go-smtp"
)

// A mailbox takes the text of every mail that a site sends.
type mailbox chan string

func (mailbox) Reset()                               {}
func (mailbox) Logout() error                        { return nil }
func (mailbox) Mail(string, *smtp.MailOptions) error { return nil }
func (mailbox) Rcpt(string, *smtp.RcptOptions) error { return nil }

func (box mailbox) Data(r io.Reader) error {
	m, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	text, err := io.ReadAll(quotedprintable.NewReader(m.Body))
	box <- string(text)
	return err
}

// serve starts a mail server on loopback, for a site to send to.
func (box mailbox) serve(s *site) {
	listener, err := new(net.ListenConfig).Listen(s.t.Context(), "tcp", "127.0.0.1:0")
	must(s.t, err)
	s.t.Cleanup(func() { _ = listener.Close() })
	go func() {
		_ = smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return box, nil })).Serve(listener)
	}()
	s.config.PublicURL, s.config.SMTP, s.config.MailFrom = s.url, "smtp://"+listener.Addr().String(), "bunco@example.org"
}

func (box mailbox) link(p *phone) string {
	p.t.Helper()
	p.waitTo("get a mail", func() bool { return len(box) > 0 })
	return regexp.MustCompile(`http://\S+`).FindString(<-box)
}

func TestAGameOverDays(t *testing.T) {
	t.Parallel()
	needAxe(t)
	people := []string{"Ann", "Bea", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lu"}
	// start returns an event in round 1, and who holds the dice at a table, counting from 0.
	start := func(s *site, dice string, rules fields) (*event, func(table int) int) {
		e := s.create(fields{"title": "By post", "preset": "forum", "dice": dice, "players": people, "rules": rules})
		e.act(fields{"type": "next-round"})
		e.act(fields{"type": "next-round"})
		return e, func(table int) int {
			g := e.replay()
			return slices.Index(people, g.Names(g.Current().Table(table).Holder()))
		}
	}
	t.Run("on the site", func(t *testing.T) {
		box := make(mailbox, 100)
		s := newSite(t, box.serve)
		// No one turn can end the round.
		e, holder := start(s, "rolled", fields{"goal": 100, "bunco_points": 3})
		playOnTheSite(s, e, holder, box)
	})
	t.Run("on a forum", func(t *testing.T) {
		s := newSite(t)
		e, holder := start(s, "typed", fields{})
		playOnAForum(s, e, func(table int) string { return people[holder(table)] })
	})
}

func playOnTheSite(s *site, e *event, holder func(int) int, box mailbox) {
	first := holder(1)
	player, host := s.phone("a player").open(e.playerLink(first)), s.phone("the host").open(e.hostLink())
	host.open(e.page("threads/1"))
	player.see("High Table", "Play your turn!")
	if title := run(player, chromedp.Title()); !strings.Contains(title, "Your turn") {
		s.t.Errorf("the tab says %q", title)
	}
	const message = "Good luck, <b>all</b>! " + long + long
	player.fill("Say something", message)
	player.tap("Send")
	host.see(message)
	player.see(message)
	player.inspect("turn")

	player.tap("Play your turn!")
	player.seeNo("Play your turn!")
	if turns := e.replay().Current().Table(1).Turns; turns != 1 || holder(1) == first {
		s.t.Errorf("one tap played %d turns", turns)
	}
	player.tap("I’m away until")
	player.see("Back on")
	player.inspect("going-away")
	player.tap("Hand over the dice")
	player.see("You’re away, so your partner rolls for you")
	host.see("is away, and hands the dice")
	host.tap("Remove")
	host.inspect("thread")
	host.tap("Yes, remove it")
	player.seeNo("Good luck")
	player.tap("Back now")
	host.see("is back")
	player.see("is back") // or the field may move between aiming and tapping
	player.settle()

	player.fill("Your e-mail address", strings.ToLower(long)+"@example.org")
	player.press("\r")
	player.see("Look for our e-mail")
	player.open(box.link(player)).inspect("confirm-mail")
	player.tap("Yes, write to")
	player.see("Thank you!")
	newPhone := s.phone("a new phone").open(e.joinLink())
	newPhone.tap("Joined already")
	newPhone.fill("Your e-mail address", strings.ToLower(long)+"@example.org")
	newPhone.inspect("lost-link")
	newPhone.tap("Send it")
	newPhone.see("Look in your e-mail")
	newPhone.inspect("link-mailed")
	newPhone.open(box.link(newPhone)).see("High Table", "I’m away until")

	e.act(fields{"type": "end"})
	player.open(e.page("results")).see("dice match the seed")
	player.tap("Are the dice fair?")
	player.see("Check it yourself")
	player.inspect("dice")
}

func playOnAForum(s *site, e *event, holder func(int) string) {
	wantRolls := func(want int) {
		s.t.Helper()
		if got := len(e.rolls()); got != want {
			s.t.Fatalf("the record has %d rolls, want %d", got, want)
		}
	}
	host := s.phone("the host").open(e.hostLink())
	host.tap("Paste rolls")
	lines := holder(2) + ": 1 1 4\n" + holder(3) + ": 2,3,4\n"
	host.fill("Paste the thread here", lines+holder(3)+": 442")
	host.tap("See how it reads")
	host.see("1 question for you", "’s turn")
	host.tap("Go back and change the text")
	host.see("Paste rolls")
	host.fill("Paste the thread here", lines)
	host.tap("See how it reads")
	host.see("Nothing is saved yet", "Medium Table, now 2–0")
	wantRolls(0)
	host.tap("Save 2 rolls")
	host.see("2 rolls saved")
	wantRolls(2)

	host.open(e.page("tables/1")).fill("What did", "1 2 3")
	host.tap("Enter")
	host.tap("Undo the last throw")
	host.see("(taken back)")
	host.inspect("typed")
	host.fill("What did", "111")
	host.tap("Enter")
	host.see("That roll rings the bell")
	host.inspect("last-roll")
	wantRolls(3)
	host.tap("Yes, ring the bell")
	host.see("Put something right")
	wantRolls(4)

	host.open(e.page("tables/3")).fill("The die of", "6")
	host.inspect("tie-break")
	host.open(e.page("copy")).wantToCopy("round-over-1", "[b]High Table – The end of stage 1[/b]", "with 21 points")
	host.inspect("copy")
}
