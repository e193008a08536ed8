package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"bunco/internal/server/qrcode"
)

// A bout is one table's round, as the people there would have written it down.
type bout struct {
	teams  [2][]string
	points [2]int
	winner int
	bunkos []string
}

// A night is a tallied hall night with pads on tables 1 and 2, and paper on 3 and 4.
// It keeps its own book, using none of the product's arithmetic.
type night struct {
	*event
	t      *testing.T
	host   *phone
	pads   [2]*phone
	luck   *rand.Rand
	rounds [][4]bout
}

func isGhost(name string) bool { return strings.HasPrefix(name, "Ghost") }

func TestATalliedNightOfThirteen(t *testing.T) {
	t.Parallel()
	n := openTheDoors(t)
	for round := 1; round <= 20; round++ {
		n.startRound()
		if round == 3 {
			n.seatLatecomer("Zelda")
		}
		n.readSeats()
		if round == 9 {
			n.pads[1].goOffline()
		}
		n.playAtTable2(round == 5)
		n.playAtHeadTable()
		if round == 9 {
			n.finishOffline()
		} else {
			n.finishAtTable2(round == 7)
		}
		n.typePaper(round == 12)
		switch round {
		case 14:
			n.correct(11)
		case 16:
			n.loseTheHostsPhone()
		}
	}
	n.host.see("Give out the prizes")
	n.wantTheBooksTotals()
}

func openTheDoors(t *testing.T) *night {
	s := newSite(t)
	host := s.phone("the host").open("/")
	host.tap("Host an event")
	host.tap("Right now")
	host.tap("A phone at each table")
	host.tap("Its name and rules")
	host.tap("Hall night")
	host.tap("Create the event")
	host.see("Guests can join")
	s.phone("Ann").typeCode(host.texts("#join-code")[0]).join("Ann")
	for i, name := range crowd(13)[1:] {
		host.see(fmt.Sprint(i+1, " playing"))
		host.fill("Add someone", name)
		host.press(kb.Enter)
		host.waitTo("see the field emptied", func() bool { return host.value("Add someone") == "" })
	}
	host.see("13 playing: 4 tables with 3 ghosts")
	host.tap("No need to print")
	host.see("Start playing")
	n := &night{event: s.eventOn(host), t: t, host: host, luck: rand.New(rand.NewPCG(13, 20))}
	n.pads = [2]*phone{s.phone("table 1").open(n.scan(1)), n.pad(host, 2)}
	n.pads[0].see("Head table", "This phone will keep this table’s score")
	n.pads[1].see("Table 2", "This phone will keep this table’s score")
	return n
}

// scan returns the link in the QR code on a table's card. With no camera, it
// makes the link from what the typed code gives, and checks that it draws the same.
func (n *night) scan(table int) string {
	n.t.Helper()
	link := n.site.url + "/go/" + n.id + "/" + n.site.eventOn(n.pad(n.host, table)).token
	want, _, err := qrcode.Path(link)
	must(n.t, err)
	n.host.open(n.page("print/tables"))
	if evaluate[string](n.host, fmt.Sprintf(`document.querySelectorAll(".qr path")[%d].getAttribute("d")`, table-1)) != want {
		n.t.Fatalf("the QR code of table %d is not %s", table, link)
	}
	n.host.open(n.page("host"))
	return link
}

func (n *night) now() *[4]bout { return &n.rounds[len(n.rounds)-1] }

func (n *night) startRound() {
	n.t.Helper()
	n.rounds = append(n.rounds, [4]bout{})
	name := fmt.Sprintf("Game %d, round %d of 10", (len(n.rounds)+9)/10, (len(n.rounds)-1)%10+1)
	if len(n.rounds)%4 == 0 {
		n.host.tap("Roll a real die")
		n.host.tap("Start, rolling for 5s")
		n.host.see(name, "Roll for 5s")
	} else {
		n.host.tapIn("form:has(#next-step)", "Start")
	}
	n.host.see(name, "Waiting for scores: all 4 tables")
	for _, pad := range n.pads {
		pad.see(name, "The highest starts")
	}
}

func (n *night) seatLatecomer(name string) {
	n.t.Helper()
	late := n.site.phone(name).typeCode(strings.Join(strings.Fields(n.tableCodes(n.host)[0])[:2], " "))
	late.fill("Your name", name)
	late.tap("Join")
	late.see("Waiting for a seat")
	n.host.tap("Yes, " + name + " plays this round")
	n.host.seeNo("waiting for a seat")
	late.seeNo("Waiting for a seat")
}

// readSeats copies the desk's seats into the book, and holds them to the hall's
// rule: winners go up a table, losers stay, and everyone changes partners.
func (n *night) readSeats() {
	n.t.Helper()
	pairs := n.host.pairs()
	for i := range n.now() {
		n.now()[i].teams = [2][]string{pairs[2*i], pairs[2*i+1]}
	}
	for i, pad := range n.pads {
		pad.seeIn(".side h2 > span", slices.Concat(n.now()[i].teams[:]...)...)
	}
	if len(n.rounds) == 1 {
		return
	}
	for from, last := range n.rounds[len(n.rounds)-2] {
		for team, pair := range last.teams {
			to := from
			if team == last.winner {
				to = (from + 1) % 4
			}
			for _, name := range pair {
				at := slices.IndexFunc(pairs, func(p []string) bool { return slices.Contains(p, name) })
				if !isGhost(name) && (at/2 != to || slices.Contains(pairs[at], pair[0]) && slices.Contains(pairs[at], pair[1])) {
					n.t.Fatalf("after %+v at table %d, the seats are %q", last, from+1, pairs)
				}
			}
		}
	}
}

func (n *night) tally(table, team int, key string) {
	n.t.Helper()
	b := &n.now()[table-1]
	n.pads[table-1].score(team, key)
	b.points[team] += map[string]int{"+1": 1, "+2": 2, "Triple": 6}[key]
	n.pads[table-1].seeTally(b.points[0], b.points[1])
}

func (n *night) anyKey() string { return []string{"+1", "+2", "Triple"}[n.luck.IntN(3)] }

func (n *night) playAtTable2(wrongBunko bool) {
	n.t.Helper()
	b, pad := &n.now()[1], n.pads[1]
	b.winner = n.luck.IntN(2)
	n.tally(2, 1-b.winner, "+1")
	if wrongBunko {
		pad.score(b.winner, "Bunko!", b.teams[b.winner][0])
		pad.see("Bunko: ", "21")
		pad.tap("Undo")
		pad.seeNo("Bunko: ")
	}
	n.tally(2, b.winner, "+1")
	n.tally(2, b.winner, n.anyKey())
}

func (n *night) playAtHeadTable() {
	n.t.Helper()
	b, pad := &n.now()[0], n.pads[0]
	b.winner = n.luck.IntN(2)
	n.tally(1, 1-b.winner, n.anyKey())
	if len(n.rounds)%3 == 0 {
		for b.points[b.winner] < 21 {
			n.tally(1, b.winner, "Triple")
		}
	} else {
		pair, nth := b.teams[b.winner], n.luck.IntN(2)
		pad.score(b.winner, "Bunko!", pair[nth])
		if isGhost(pair[nth]) {
			nth = 1 - nth
		}
		b.points[b.winner], b.bunkos = 21, []string{pair[nth]}
	}
	pad.tap("Ring the bell")
	pad.see("The bell!")
	pad.pressFinal()
	if len(n.rounds) < 20 {
		pad.seeIn(sideOf(b.winner)+" .go", "Go to table 2")
		pad.seeIn(sideOf(1-b.winner)+" .go", "Stay here")
	}
}

func (n *night) finishAtTable2(tie bool) {
	n.t.Helper()
	b, pad := &n.now()[1], n.pads[1]
	pad.see("The bell!")
	if tie {
		for b.points[0] != b.points[1] {
			n.tally(2, 1-b.winner, "+1")
		}
		pad.see("it’s level!")
		b.winner = 1 - b.winner
		n.tally(2, b.winner, "+2")
	}
	pad.pressFinal()
	n.host.see("Waiting for scores: tables 3 and 4")
}

func (n *night) finishOffline() {
	n.t.Helper()
	pad := n.pads[1]
	pad.pressFinal()
	pad.see("4 taps not sent yet", "Go to table 3")
	n.host.see("Waiting for scores: tables 2, 3 and 4")
	pad.goOnline()
	n.host.see("Waiting for scores: tables 3 and 4")
	pad.seeNo("not sent")
}

func (n *night) typePaper(tie bool) {
	n.t.Helper()
	n.host.tap("Type scores from paper")
	for _, table := range []int{3, 4} {
		b, row := &n.now()[table-1], gridRow(len(n.rounds), table)
		b.winner = n.luck.IntN(2)
		b.points[1-b.winner] = n.luck.IntN(15)
		b.points[b.winner] = b.points[1-b.winner]
		if !tie {
			b.points[b.winner] += 1 + n.luck.IntN(15)
		}
		n.host.typeRow(row, b.points[0], b.points[1])
		if tie {
			n.host.see("The scores are level")
			n.host.tapIn(row+" .answers", b.teams[b.winner][0])
			n.host.press(kb.Enter)
		}
		n.host.seeIn(row+" .status", "✓ Saved")
	}
	n.host.see("Every table is in")
	n.host.tap("Back to hosting")
}

// correct finds a Bunko that table 3's paper had, and the host missed.
func (n *night) correct(round int) {
	n.t.Helper()
	b, row := &n.rounds[round-1][2], gridRow(round, 3)
	roller := b.teams[b.winner][slices.IndexFunc(b.teams[b.winner], func(name string) bool { return !isGhost(name) })]
	b.points[b.winner] += 21
	b.bunkos = append(b.bunkos, roller)
	n.host.repair("Correct a score")
	n.host.tap("Another round")
	n.host.tap("Game 2, round " + strconv.Itoa(round-10) + " of 10")
	n.host.typeRow(row, b.points[0], b.points[1])
	n.host.seeIn(row+" .status", "✓ Saved")
	n.host.tapIn(row, "Add Bunkos")
	n.host.tapIn(row, roller+"’s Bunkos")
	n.host.press("1", kb.Enter)
	n.host.seeIn(row+" summary", roller+"’s Bunkos: 1")
	n.host.tap("Back to hosting")
}

func (n *night) loseTheHostsPhone() {
	n.t.Helper()
	n.host.goTo("Print and download")
	n.host.tap("Your way back in")
	n.host.see("If your phone dies")
	code := n.host.texts("#recovery-code")[0]
	n.host.goOffline()
	n.host = n.site.phone("the host, on a borrowed phone").typeCode(code)
	n.host.see("Every table is in")
}

func (n *night) wantTheBooksTotals() {
	n.t.Helper()
	type card struct{ points, wins, losses, bunkos int }
	cards := map[string]card{}
	for _, round := range n.rounds {
		for _, b := range round {
			for i, name := range slices.Concat(b.teams[:]...) {
				c := cards[name]
				if c.points += b.points[i/2]; i/2 == b.winner {
					c.wins++
				} else {
					c.losses++
				}
				if slices.Contains(b.bunkos, name) {
					c.bunkos++
				}
				if !isGhost(name) {
					cards[name] = c
				}
			}
		}
	}
	var rows []string
	best := 0
	for name, c := range cards {
		rows = append(rows, fmt.Sprintf("%s %d %d %d %d", name, c.points, c.wins, c.losses, c.bunkos))
		best = max(best, c.points)
	}
	if late := cards["Zelda"]; len(cards) != 14 || late.wins+late.losses != 18 {
		n.t.Fatalf("the book is not of the night that was planned: %v", cards)
	}
	winners := strings.Fields(strings.ReplaceAll(n.host.texts(".prize .winner strong")[0], ",", ""))
	for name, c := range cards {
		if slices.Contains(winners, name) != (c.points == best) {
			n.t.Errorf("the prize went to %q, and the book says %v", winners, cards)
		}
	}
	n.host.resize(laptop)
	n.host.wantStandings(n.event, rows...)
}
