package e2e

import (
	"strings"
	"testing"

	"bunco/internal/server/api"
)

// wantToCopy presses a post's Copy, and checks what would be pasted.
func (p *phone) wantToCopy(post string, wants ...string) {
	p.t.Helper()
	p.tapIn("[id^='post-"+post+"']", "Copy")
	p.waitTo("copy "+strings.Join(wants, ", "), func() bool {
		copied := ask[string](p, "copied")
		for _, want := range wants {
			if !strings.Contains(copied, want) {
				return false
			}
		}
		return true
	})
}

func TestTheNextPostIsAlwaysReady(t *testing.T) {
	t.Parallel()
	needAxe(t)
	s := newSite(t)
	people := []string{"Ann", "Bea", "[url]", "**x**", "@everyone", "Fay", "Gus", long, "Ida", "Jo", "Kit", "Lu"}
	e := s.create(fields{"title": "Spring Bunco", "preset": "forum", "dice": "typed", "players": people, "rules": fields{"rounds": 2}})
	roll := func(table int, faces ...int) { e.act(fields{"type": "roll", "table": table, "dice": faces}) }
	host, desk := s.phone("the host").open(e.hostLink()), s.laptop("her laptop").open(e.hostLink())
	desk.open(e.page("forum"))

	host.tap("Post the sign-up call")
	host.wantToCopy("signup", "[b]Spring Bunco: sign up here![/b]", "Ann, Bea, ［url］, ＊＊x＊＊, ＠everyone")
	host.inspect("signup")
	host.tap("Start playing")
	host.wantToCopy("picks-1", "Pick your partner for stage 1", "@Ann")
	desk.see("Enter the picks")
	desk.screenshot("picks")
	host.tap("Start now")
	host.wantToCopy("opening-3", "Low Table – Stage 1 is open", "Turn order:")

	host.tap("How the posts are written")
	host.tap("Markdown")
	host.fill("Your time zone", "Toronto")
	host.fill("A round is a", "heat")
	host.fill("Table 3 is", "The Cellar")
	host.tap("Write them this way")
	host.see("“Toronto” is not a time zone")
	host.inspect("style")
	host.fill("Your time zone", "Asia/Tokyo")
	host.tap("Write them this way")
	host.see("Markdown, with times in Asia/Tokyo")

	g := e.replay()
	host.fill("Paste the thread here", g.Names(g.Current().Table(3).Holder())+": 1 1 4")
	host.tap("See how it reads")
	host.tap("Save 1 roll")
	host.see("1 roll saved")
	host.wantToCopy("turn-3", "2 points", "**Your roll:** @")
	host.inspect("saved")
	// Her other page, left open, follows both the style and the game.
	desk.seeIn("#outgoing > .post:first-child h2", "The Cellar")
	desk.see("2 points")
	desk.wantToCopy("turn-3", "**The Cellar – Heat 1: we want ones**", "JST")
	desk.inspect("playing")
	if first := decode[api.Posts](t, e.get("/posts")).Posts[0]; first.Text != ask[string](desk, "copied") {
		t.Errorf("the API's first post is %+v", first)
	}
	s.phone("a watcher").open(e.watchLink()).open(e.page("copy?as=bbcode")).wantToCopy("turn-3", "[b]The Cellar")

	roll(1, 1, 1, 1)
	host.open(e.page("forum")).see("A tie at the Medium Table")
	host.inspect("tie")
	teams := e.replay()
	host.fill("The die of "+teams.TeamName(teams.Current().Table(2).Seats, 0), "6")
	host.fill("The die of "+teams.TeamName(teams.Current().Table(2).Seats, 1), "2")
	host.tap("Enter the tie-break")
	host.see("Heat 1 is over")
	host.wantToCopy("round-over-1", "Moving to The Cellar:")
	desk.see("Start heat 2")
	desk.screenshot("between")
	host.tap("Start heat 2")
	host.tap("Start now")
	host.see("Heat 2 of 2")
	roll(2, 2, 3, 4)
	roll(3, 2, 3, 4)
	roll(1, 2, 2, 2)
	host.open(e.page("host")).wantOneNextStep("finished", "Post the payouts")
	host.tap("Post the payouts")
	host.see("Break a tie")
	host.wantToCopy("payouts", "Spring Bunco: the payouts", "Most Buncos")
	desk.see("The game is over")
	desk.inspect("payouts")
}
