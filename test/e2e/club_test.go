package e2e

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"maps"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
)

// A paperCard is one person's totals for a night.
type paperCard struct{ wins, buncos int }

// A clubNight is what happened in one month, kept as the organiser's spreadsheet would have it.
type clubNight struct {
	cards map[string]paperCard
	bear  string
	paid  int // how many buy-ins were handed over that night
}

// dealCards gives everyone a different number of wins, and one person the most Buncos.
func dealCards(people []string, month int) map[string]paperCard {
	cards := map[string]paperCard{}
	for nth, name := range people {
		card := paperCard{wins: 6 + (nth+5*month)%12, buncos: nth % 2}
		if nth == 3+month {
			card.buncos = 3
		}
		cards[name] = card
	}
	return cards
}

// winnings shares $5 a head, less $10: two fifths for the most Buncos, and one each for wins, losses and the Bear.
func (n clubNight) winnings() map[string]int {
	best := func(count func(paperCard) int) string {
		return slices.MaxFunc(slices.Collect(maps.Keys(n.cards)), func(a, b string) int { return count(n.cards[a]) - count(n.cards[b]) })
	}
	fifth, won := (5*n.paid-10)/5, map[string]int{}
	won[best(func(c paperCard) int { return c.buncos })] += 2 * fifth
	won[best(func(c paperCard) int { return c.wins })] += fifth
	won[best(func(c paperCard) int { return -c.wins })] += fifth
	won[n.bear] += fifth
	return won
}

// addUp returns a row of the standings for each person: name, nights, wins, losses, Buncos and winnings.
func addUp(nights []clubNight) (rows []string) {
	sums := map[string][5]int{}
	for _, n := range nights {
		for name, card := range n.cards {
			sum := sums[name]
			sums[name] = [5]int{sum[0] + 1, sum[1] + card.wins, sum[2] + 24 - card.wins, sum[3] + card.buncos, sum[4] + n.winnings()[name]}
		}
	}
	for name, sum := range sums {
		rows = append(rows, fmt.Sprintf("%s %d %d %d %d $%d", name, sum[0], sum[1], sum[2], sum[3], sum[4]))
	}
	slices.Sort(rows)
	return rows
}

func (p *phone) wantSeason(nights []clubNight) {
	p.t.Helper()
	p.tapIn("header", "Season")
	p.see(rules.Count(len(nights), "night"))
	got := evaluate[[]string](p, `[...document.querySelectorAll("#scores tbody tr")].map((row) => [...row.cells].slice(1).map((cell) => cell.textContent.trim()).join(" "))`)
	if slices.Sort(got); !slices.Equal(got, addUp(nights)) {
		p.t.Errorf("the standings are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(addUp(nights), "\n"))
	}
}

// playNight goes from the door to the end, and comes back to the club.
func (p *phone) playNight(n clubNight, owing ...string) {
	p.t.Helper()
	p.tap("No need to print")
	p.tap("Everyone has paid $5")
	p.seeNo("Everyone has paid")
	for _, name := range owing {
		p.tap("Paid: " + name)
		p.seeIn(`[aria-pressed=false][aria-label="Paid: `+name+`"]`, "Paid?")
	}
	p.tapLarge("Start playing")
	p.tapLarge("Type the scores")
	p.see("12 cards still to type")
	p.tabTo("Ann Wins")
	for _, name := range slices.Sorted(maps.Keys(n.cards)) {
		card := n.cards[name]
		p.press(ui.Number(card.wins), kb.Enter, ui.Number(24-card.wins), kb.Enter, ui.Number(card.buncos), kb.Enter)
	}
	p.see("Every card is in")
	p.settle()
	p.tapIn("#finish", n.bear)
	p.tapLarge("Finish, and give out the prizes")
	p.tap("Leave the big screen")
	p.see("Now for the prizes")
}

func (p *phone) startClub(name string, people []string) {
	p.t.Helper()
	p.open("/").tap("Start a club")
	p.fill("What’s it called?", name)
	p.fill("Their names", strings.Join(people, "\n"))
	p.fill("Buy-in", "5")
	p.tap("Start the club")
	p.see("Copy the invitation")
}

func (p *phone) inClub(label string) {
	p.t.Helper()
	p.tapIn("header", "Club")
	p.tapIn("main", label)
}

func TestAClubOfTwelveThroughThreeMonths(t *testing.T) {
	t.Parallel()
	s, people := newSite(t), crowd(12)
	nora := s.laptop("the organiser")
	nora.startClub("Dice Divas", people)
	home := nora.address()
	nora.inClub("Buy-in and prizes")
	nora.fill("Set aside", "10")
	nora.tap("Save")
	nora.see("Saved.")
	nora.inClub("Links and co-organisers")
	cysLink, disLink := nora.value("Cy"), nora.value("Di")

	nora.tapIn("header", "Next")
	nora.see("Thursday", "7:00 pm", "Ann is hosting", "12 yet to say")
	first := clubNight{dealCards(people, 0), "Bea", 12}
	nora.tap("Get this night ready")
	nora.tapLarge("The 12 who haven’t said are coming")
	nora.playNight(first)

	nora.steps = 0
	nora.tap("Back to the club")
	nora.see("Bea is hosting")
	if invitation := nora.copy("Copy the invitation"); !strings.Contains(invitation, "Host: Bea\nWhere: Bea’s\nBring: $5") || strings.Contains(invitation, "http") {
		t.Errorf("the invitation is %s", invitation)
	}
	nora.tapLarge("Get this night ready")
	nora.see("Who’s coming?", "Lou")
	nora.wantSteps("setting up the next month", 3)

	// Cy cannot come. The organiser's open page shows the gap until Cy finds her own sub.
	nora.tap("Back to the club")
	nora.see("Mark their answers") // the night's own page has a Yes for Ann too
	nora.tap("Yes: Ann")
	nora.see("1 coming")
	cy := s.phone("Cy").open(cysLink)
	cy.tap("I can’t come")
	nora.see("We need 1 sub", "Cy can’t come")
	cy.fill("Type your sub’s name", "Pat")
	cy.tap("Save")
	cy.see("Pat is playing for you")
	nora.see("Sub: Pat", "2 coming, 10 yet to say.")
	withPat := slices.Clone(people)
	withPat[2] = "Pat"
	second := clubNight{dealCards(withPat, 1), "Pat", 12}
	nora.tapLarge("Get this night ready")
	nora.tapLarge("The 10 who haven’t said are coming")
	nora.playNight(second)

	// Cy's month goes to Di, who runs it with her own link and nothing more.
	nora.tap("Back to the club")
	nora.see("Cy is hosting")
	nora.tap("Change the day or the host")
	nora.see("Swap with")
	nora.choose("Swap with", evaluate[string](nora, `document.getElementById("choose-with").options[1].text`))
	nora.tap("Swap the two")
	nora.seeIn("#nights li:nth-child(-n+3) bdi", "Di", "Cy", "Ed")
	s.stop()
	s.start()
	di := s.laptop("Di").open(disLink)
	di.see("Di is hosting")
	third := clubNight{dealCards(people, 2), "Kit", 11}
	di.tap("Get this night ready")
	di.tapLarge("The 12 who haven’t said are coming")
	di.playNight(third, "Lou")
	di.open(home + "/money").see("This page is for the club’s organiser")
	nora.wantSeason([]clubNight{first, second, third})

	// A card of the first month was misread, and the prize for the most wins was really Kit's.
	nora.tapIn("main .card .list li:last-child", "")
	nora.tap("Correct a score")
	nora.typeRow("#row-0-p11", 20, 4, first.cards["Kit"].buncos)
	nora.seeIn("#row-0-p11 .status", "✓ Saved")
	first.cards["Kit"] = paperCard{20, first.cards["Kit"].buncos}
	nora.tap("Back to the club")

	nora.tapIn("header", "Kitty")
	nora.seeIn("#balance", "$30")
	nora.seeIn("#owed li p", "Lou Owes $5")
	nora.fill("What for?", "New dice")
	nora.fill("How much?", "8.35")
	nora.tap("We spent it")
	nora.seeIn("#balance", "$21.65")
	nora.tap("Has paid: Lou")
	nora.seeIn("#owed li", "Lou Owes nothing ✓ Paid")

	s.stop()
	s.start()
	nora.open(home).see("Cy is hosting")
	nora.wantSeason([]clubNight{first, second, third})
	nora.see("Kit has had the Bear")
	cy.open(cysLink).wantSeason([]clubNight{first, second, third})
	nora.tapIn("header", "Kitty")
	nora.seeIn("#balance", "$26.65")
	rows, err := csv.NewReader(strings.NewReader(nora.download("Download as CSV"))).ReadAll()
	must(t, err)
	cents := 0
	for _, row := range rows[1:] {
		amount, err := strconv.ParseFloat(cmp.Or(row[3], "0"), 64) // a row of what someone owes has no amount
		must(t, err)
		cents += int(math.Round(100 * amount))
	}
	if want := 3*1000 - 835 + 500; cents != want {
		t.Errorf("the ledger's download adds up to %d cents, want %d", cents, want)
	}
}

func TestAnEventBecomesAClubInOnePress(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Bunco night", "preset": "classic", "dice": "cards", "players": crowd(4)})
	e.nextRound()
	e.act(fields{"type": "night-card", "player": "p2", "wins": 14})
	e.act(fields{"type": "end"})
	e.act(fields{"type": "ceremony", "step": 100})
	host := s.phone("the host").open(e.hostLink())
	host.tap("We play every month")
	host.see("Ann is hosting", "4 yet to say", "Last time")
	host.tapIn("header", "Season")
	host.seeIn("#scores tbody tr:first-child :is(th, .main)", "Bea", "14")

	host.inClub("Links and co-organisers")
	other := s.laptop("her laptop").typeCode(host.value("The organiser’s code"))
	other.see("Mark their answers")
	other.open("/").see("Your clubs", "Bunco night")
}

// A circle is a club, made through the API.
type circle struct {
	*site
	ID      string `json:"id"`
	Token   string `json:"organiser_token"`
	Members []struct {
		ID    string `json:"id"`
		Token string `json:"token"`
	} `json:"members"`
}

func (c circle) page(path string) string { return "/c/" + c.ID + "/" + path }

func (c circle) act(action fields) {
	c.t.Helper()
	c.call(http.MethodPost, "/clubs/"+c.ID+"/actions", c.Token, encode(c.t, action))
}

// lastYearsClub has a usual day, two subs, some money and three past nights.
func (s *site) lastYearsClub(name string, people []string) circle {
	s.t.Helper()
	c := decode[circle](s.t, s.call(http.MethodPost, "/clubs", "", encode(s.t, fields{"name": name, "preset": "classic", "dice": "cards", "members": people})))
	c.site = s
	c.act(fields{"type": "set-usual", "week": 2, "weekday": "thursday", "time": "19:00", "zone": "America/Toronto"})
	c.act(fields{"type": "import", "sub": true, "text": "Name,Phone,Email\nPat Quill,555 0101,pat.quill@example.org\nRosalind Featherstonehaugh,555 0102,rosalind.featherstonehaugh@example.org"})
	c.act(fields{"type": "add-entry", "kind": "income", "amount": 140, "note": "In the jar"})
	c.act(fields{"type": "add-entry", "kind": "cost", "amount": 8.5, "note": markup})
	c.act(fields{"type": "add-entry", "kind": "dues", "amount": 10, "person": c.Members[1].ID})
	for month := range 3 {
		var scores []fields
		for nth, m := range c.Members[month:] {
			wins := 6 + (nth*5+month*month)%13
			scores = append(scores, fields{"person": m.ID, "points": 40 * wins, "wins": wins, "losses": 24 - wins, "buncos": nth % 5, "won": 10 * (wins / 17), "bear": nth == 2})
		}
		c.act(fields{"type": "type-night", "day": fmt.Sprintf("2025-0%d-13", month+1), "scores": scores})
	}
	return c
}

// clubTour calls stop on every one of a club's pages.
func clubTour(t *testing.T, at stop) {
	t.Helper()
	s := newSite(t)
	c, visit := s.lastYearsClub(title, awkwardNames), at.visit
	organiser, member := s.phone("the organiser"), s.phone("a member")
	visit(organiser.open("/club"), "new-club", "Start a club")
	visit(member.open(c.page("go/"+c.Members[3].Token)), "member", "Can you come")
	member.tap("I can’t come")
	visit(member, "member-away", "Have you found a sub?", "Pat Quill")
	member.fill("Type your sub’s name", "Pat")
	member.tap("Save")
	visit(member, "namesake", "Who do you mean?", "Pat Quill")
	visit(organiser.open(c.page("go/"+c.Token)), "next", append(awkwardNames, "We need 1 sub")...)
	for _, page := range []struct{ path, shows string }{
		{"season", markup}, {"season/show", "3 nights"}, {"past", markup}, {"kitty", markup}, {"more", "For the organiser"}, {"people", markup},
		{"people/m2", "13 Feb 2025"}, {"year", markup}, {"house-rules", "How long"}, {"money", "Buy-in"}, {"look", "Winter"},
		{"settings", "How do you play?"}, {"links", markup}, {"file", "Download the club"},
	} {
		visit(organiser.open(c.page(page.path)), page.path, page.shows)
	}
	organiser.open(c.page("year")).tapIn("#nights", "")
	visit(organiser, "change-night", "Swap the two")
	organiser.open("/c/" + c.ID).tap("Last time")
	visit(organiser, "past-night", "Correct or remove")
}

func TestAClubsYearFitsATVAndPrintsOnAPageEach(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	c := s.lastYearsClub("The Thursday Dice Divas", guestList(16))
	p := s.laptop("the organiser").open(c.page("go/" + c.Token))
	for _, page := range []string{"", "/season", "/kitty", "/past"} {
		p.open("/c/" + c.ID + page).screenshot("laptop" + page)
	}
	p.open(c.page("season/show")).see("3 nights")
	for _, size := range []screen{bigTV, smallTV, projector} {
		p.resize(size)
		evaluate[float64](p, "new Promise(requestAnimationFrame)")
		p.glimpse("show")
		if page := evaluate[[]int64](p, "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"); page[0] > size.width || page[1] > size.height {
			t.Errorf("the year's end takes %v of a screen of %v", page, size)
		}
	}
	for _, sheet := range []string{"year", "roster", "season", "way-back"} {
		p.wantPrintedUnder(c.page("print/"), sheet, 1)
	}
}
