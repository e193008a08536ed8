package e2e

import (
	"encoding/base64"
	"encoding/csv"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/api"
)

// A fundraiser is a night of 120. It keeps its own sums, in cents, to check the site's against.
type fundraiser struct {
	*event
	t                                   *testing.T
	host                                *phone
	doorToken                           string
	stayers                             map[record.ID]int
	online, cash, card, cheque, refunds int
}

const (
	ticketCents = 2635
	tableCents  = 9010
)

func dollars(cents int) string {
	whole := strconv.Itoa(cents / 100)
	if n := len(whole); n > 3 {
		whole = whole[:n-3] + "," + whole[n-3:]
	}
	return fmt.Sprintf("$%s.%02d", whole, cents%100)
}

func TestAFundraiserOf120(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Bunco for the Library", "preset": "hall", "dice": "tallied", "rules": fields{"games": 1, "rounds": 3, "partners": "assigned", "bear": "off", "prizes": []fields{}}})
	f := &fundraiser{event: e, t: t, host: s.laptop("Chair").open(e.hostLink())}
	f.setPrices()
	f.importTickets()
	f.planSeats()
	f.workTheDoor()
	f.play()
	f.keepTheBooks()
	f.drawTheRaffle()
	f.checkTheBooks()
}

func (f *fundraiser) setPrices() {
	host := f.host.open(f.page("money"))
	host.fill("Buy-in for each player", "26.35")
	host.tap("More ticket prices")
	host.fill("Name of ticket 1", "Table of four")
	host.fill("Price of ticket 1", "90.10")
	host.fill("People on ticket 1", "4")
	host.fill("Name of ticket 2", "Student")
	host.fill("Price of ticket 2", "10")
	host.fill("Set aside", "120")
	host.choose("Money or a share: Set aside", "%")
	host.fill("Who is that for", "the library")
	host.tap("Save")
	host.seeIn("#fault", "120% is more than the whole pot.")
	host.waitTo("be at the field that is wrong", func() bool { return strings.HasPrefix(host.focused(), "Set aside") })
	host.inspect("prices")
	host.fill("Set aside", "80")
	host.tap("Save")
	host.see("Saved.")
	f.act(fields{"type": "set-pot", "buy_in": 26.35, "kept": fields{"percent": 80}, "kept_for": "the library", "prizes": []fields{
		{"for": "wins", "places": []fields{{"percent": 100}}}, {"for": "points", "places": []fields{{"amount": 40}}},
	}})
	host.open(f.page("money")).see("The prizes come to more than the pot, however many people pay.")
}

// export has 20 tables of four, half of them unnamed, and 37 single tickets, one of them refunded.
func (f *fundraiser) export() string {
	first, last := strings.Fields("Nora Tess Ida Gail June Rita Dot Flo Pam Zoë"), strings.Fields("Quill Varga Plum Hart Park Cole Webb Reed Moss Finch O'Neil Ng")
	text, people := "Order ID,Status,Name,Email,Ticket type,Order total\n", 0
	row := func(order int, status, ticket string, cents int) {
		text += fmt.Sprintf("or_%d,%s,%s %s,guest%d@example.org,%s,%s\n", order, status, first[people%10], last[people/10], people, ticket, dollars(cents))
	}
	for order := range 20 {
		for seat := range 4 {
			if row(order, "Completed", "Table of four", tableCents); order%2 == 1 || seat == 3 {
				people++
			}
		}
	}
	for order := range 36 {
		row(20+order, "Completed", "Player", ticketCents)
		people++
	}
	row(99, "Refunded", "Player", ticketCents)
	f.online, f.refunds = 20*tableCents+36*ticketCents, ticketCents
	return text
}

func (f *fundraiser) importTickets() {
	host := f.host
	read := func() {
		host.open(f.page("import")).attach("Or choose a spreadsheet", "orders.csv", f.export())
		host.tap("See how it reads")
	}
	read()
	host.see("117 tickets", dollars(f.online+f.refunds)+" online", dollars(f.refunds)+" refunded", "30 unnamed places", "counted once for each order")
	host.glimpse("export")
	host.tap("Add 117 people")
	host.see("The last list added 117 people")
	read()
	host.see("Everyone here is on the list already.")

	host.open(f.page("people")).fill("Add someone", "Olive and Bev")
	host.press("\r")
	host.see("More than one person?")
	host.inspect("several")
	f.act(fields{"type": "add-player", "name": "Olive Owing"})
	host.open(f.page("people")).tap("Sell tickets")
	host.fill("Their name", "Bev Later")
	host.inspect("sell")
	host.tap("Not paid yet")
	host.see("Bev Later’s tickets")
}

func (f *fundraiser) guests() []api.Guest { return decode[api.Guests](f.t, f.get("/guests")).Guests }

func (f *fundraiser) guestID(name string) record.ID {
	all := f.guests()
	return all[slices.IndexFunc(all, func(g api.Guest) bool { return g.Name == name })].ID
}

// planSeats gives each table's buyer her own table, and keeps three people at theirs.
func (f *fundraiser) planSeats() {
	var tables [][]record.ID
	all := f.guests()
	for _, buyer := range all {
		party := []record.ID{buyer.ID}
		for _, g := range all {
			if g.BroughtBy == buyer.ID {
				party = append(party, g.ID)
			}
		}
		if len(party) > 1 {
			tables = append(tables, party)
		}
	}
	if len(tables) != 20 {
		f.t.Fatalf("the export made %d parties", len(tables))
	}
	f.act(fields{"type": "plan-seats", "tables": tables})
	f.stayers = map[record.ID]int{tables[0][0]: 1, tables[6][1]: 7, tables[19][2]: 20}
	for id := range f.stayers {
		f.act(fields{"type": "stay", "player": id, "on": true})
	}
}

func (f *fundraiser) workTheDoor() {
	f.host.open(f.page("door")).tap("Let others help")
	link := f.host.value("The door’s link")
	f.host.glimpse("door-host")
	f.doorToken = string(decode[api.Links](f.t, f.get("/links")).DoorToken)
	_, token, _ := strings.Cut(link, "/go/")
	path := "/go/" + token
	amy, ben := f.site.phone("Amy").open(path), f.site.phone("Ben").open(path)

	// A table of four: a few letters and one tap. Ben's search outlasts it.
	ben.fill("Find a name", "olive")
	amy.fill("Find a name", "nora qu")
	amy.glimpse("door-found")
	amy.tap("Check in all 4")
	amy.seeIn(".their-table", "Table 1", "Table 1", "Table 1", "Table 1")
	ben.see("4 of 118 here")
	ben.seeIn(".at-door strong", "Olive Owing")
	amy.tap("Add their name")
	amy.fill("Name for", "Uma Best")
	amy.tap("Save the name")
	amy.see("Uma Best")
	amy.inspect("door-party")

	// Both take Olive's money, and Ben's phone has not heard of Amy's.
	ben.tap("Take payment, and check in")
	ben.inspect("door-payment")
	ben.goOffline()
	amy.fill("Find a name", "owing")
	amy.tap("Take payment, and check in")
	amy.tap("Cash")
	amy.see("5 of 118 here")
	f.cash += ticketCents
	second := evaluate[string](ben, `new URLSearchParams(new FormData(document.querySelector("details[open] form"))) + "&method=card"`)
	ben.goOnline()
	told := evaluate[string](ben, `fetch(location.href, { method: "POST", headers: { "Bunco-Script": "1" }, body: new URLSearchParams(`+encode(f.t, second)+`) }).then((r) => r.text())`)
	if !strings.Contains(told, "Olive Owing has paid already") {
		f.t.Errorf("the second helper was told %q", told)
	}
	ben.see("Another helper has just seen to them", "5 of 118 here")

	ben.fill("Find a name", "wanda walker")
	ben.see("Nobody by that name")
	ben.tap("Add a walk-in")
	ben.tap("Student")
	ben.fill("How many tickets?", "2")
	ben.inspect("door-walk-in")
	ben.tap("Card")
	ben.seeIn(".at-door strong", "Wanda Walker", "Wanda’s guest 2")
	f.card += 2000
	amy.see("7 of 120 here")
	if text := amy.text(); strings.Contains(text, "@") || strings.Contains(text, "raised") {
		f.t.Errorf("the door shows too much:\n%s", text)
	}
	amy.open(f.page("standings")).see("This link is only for checking people in")

	// The rest come, but for four with single tickets, and one who is late.
	for _, g := range f.guests() {
		if !g.Present && g.Reply != "no" && !slices.Contains([]string{"Nora Webb", "Tess Webb", "Ida Webb", "Gail Webb", "June Webb"}, g.Name) {
			f.site.call(http.MethodPost, "/events/"+f.id+"/actions", f.doorToken, encode(f.t, fields{"type": "admit", "players": []record.ID{g.ID}}))
		}
	}
	f.act(fields{"type": "next-round"})
	ben.fill("Find a name", "june webb")
	ben.tap("Check in June Webb")
	ben.see("116 of 120 here", "The host will find them a seat")
}

func (f *fundraiser) play() {
	for round := 1; round <= 3; round++ {
		if round > 1 {
			f.act(fields{"type": "next-round"})
		}
		tables := f.state().Tables
		if len(tables) != 29 {
			f.t.Fatalf("round %d has %d tables", round, len(tables))
		}
		for id, table := range f.stayers {
			if !slices.Contains(tables[table-1].Seats[:], id) {
				f.t.Errorf("in round %d, %s has left table %d", round, id, table)
			}
		}
		for _, table := range tables {
			points := [2]int{21 + table.Table, round}
			if (round+table.Table)%2 == 0 {
				slices.Reverse(points[:])
			}
			f.act(fields{"type": "sheet", "round": round, "table": table.Table, "points": points, "final": true})
		}
	}
	f.act(fields{"type": "set-pot", "buy_in": 30, "kept": fields{"percent": 80}, "kept_for": "the library", "prizes": []fields{
		{"for": "wins", "places": []fields{{"percent": 50}}}, {"for": "points", "places": []fields{{"amount": 40}}},
	}})
}

const (
	raffleCents  = 41250
	sponsorCents = 50000
	giftCents    = 7501
	costCents    = 12345
)

func (f *fundraiser) keepTheBooks() {
	host := f.host
	host.open(f.page("people/" + string(f.guestID("Nora Webb")) + "/money")).tap("Refund this person’s place")
	host.fill("Amount given back", "20")
	host.choose("How it was paid", "Cash")
	host.inspect("refund")
	host.tap("Record the refund")
	host.see("−$20.00")
	f.cash, f.refunds = f.cash-2000, f.refunds+2000
	f.act(fields{"type": "remove-player", "player": f.guestID("Tess Webb")})

	host.open(f.page("treasurer"))
	for _, line := range []struct {
		kind, who, method string
		cents             int
	}{
		{"Raffle", "", "Cash", raffleCents}, {"Sponsor", "Acme Hardware", "Cheque", sponsorCents}, {"Gift", "=Mrs Giver", "Card", giftCents},
		{"Cost", "The hall", "Cash", costCents}, {"Starting change", "", "Cash", 5000}, {"Gift", "A slip", "Cash", 999},
	} {
		host.tap("Add raffle money")
		host.tapIn("#other-money", line.kind)
		host.fill("Amount", dollars(line.cents)[1:])
		host.choose("How it was paid", line.method)
		host.fill("From or for whom", line.who)
		host.tap("Add it")
		host.see(dollars(line.cents))
		host.seeNo("From or for whom")
	}
	f.cash, f.cheque, f.card = f.cash+raffleCents-costCents, sponsorCents, f.card+giftCents
	host.tapIn("#lines", "A slip")
	host.tap("It’s a mistake")
	host.see("Taken back")
	host.inspect("payment")
	host.tap("Back to the treasurer’s report")
	host.tap("Show what is raised")
	host.waitTo("have both saved", func() bool {
		shown := decode[api.Money](f.t, f.get("/money")).Shown
		return shown.Raised && shown.Sponsors
	})
}

func (f *fundraiser) drawTheRaffle() {
	host := f.site.phone("Caller").open(f.hostLink()).open(f.page("raffle"))
	host.fill("First number", "0101")
	host.fill("Last number", "0250")
	host.tap("Add these tickets")
	host.fill("The next prize", "The hamper")
	host.tap("Draw a ticket")
	host.tap("Not claimed: draw again")
	host.waitTo("see two draws", func() bool { return len(host.texts("#drawn li")) == 2 })
	host.inspect("raffle")
	draws := decode[api.Money](f.t, f.get("/money")).Raffle.Draws
	if ticket := draws[1].Ticket; len(ticket) != 4 || ticket < "0101" || ticket > "0250" || ticket == draws[0].Ticket || draws[1].Prize != "The hamper" {
		f.t.Errorf("the draws are %+v", draws)
	}
}

func (f *fundraiser) checkTheBooks() {
	pot := 20*tableCents + 38*ticketCents + 2000 - f.refunds
	results, prizes := decode[game.Results](f.t, f.get("/results")), 0
	// A tied prize is split, and rounded down.
	for feat, cents := range map[rules.Feat]int{rules.MostWins: (pot - pot*80/100) / 2, rules.MostPoints: 4000} {
		winners := len(slices.DeleteFunc(slices.Clone(results.Awards), func(a game.Award) bool { return a.For != feat }))
		prizes += cents / winners * winners
	}
	beforePrizes := f.online + f.cash + f.card + f.cheque
	raised, box := beforePrizes-prizes, 5000+f.cash-prizes

	host := f.host.open(f.page("treasurer"))
	host.seeIn("#by-kind .sum", dollars(pot+f.refunds), "−"+dollars(f.refunds), dollars(raffleCents), dollars(giftCents), dollars(sponsorCents), "−"+dollars(costCents), "−"+dollars(prizes), dollars(raised))
	host.seeIn("#by-method .sum", dollars(f.cash), dollars(f.card), dollars(f.cheque), dollars(f.online), dollars(beforePrizes))
	host.seeIn("#box tfoot .sum", dollars(box))
	host.seeIn("#unpaid li", "Bev Later")
	host.seeIn("#donors bdi", "=Mrs Giver", "Acme Hardware")
	host.inspect("treasurer")

	file := host.download("Download as CSV")
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(file, "\ufeff"))).ReadAll()
	must(f.t, err)
	cents := func(cell string) int {
		amount, _ := strconv.ParseFloat(cell, 64) // an empty cell is nothing
		return int(math.Round(amount * 100))
	}
	sum, totals := 0, map[string]int{}
	for _, row := range rows[1:] {
		sum, totals[row[4]] = sum+cents(row[7]), cents(row[8])
	}
	if sum != raised || totals["Raised"] != raised || totals["Cash in the box"] != box || !strings.Contains(file, ",'=Mrs Giver,") {
		f.t.Errorf("the spreadsheet adds up to %d, want %d with %d in the box:\n%s", sum, raised, box, file)
	}
	f.checkTheWorkbook(raised)
	host.open(f.page("print/payout")).see(dollars(pot), dollars(pot*80/100), dollars(pot-pot*80/100-prizes))
	host.glimpse("payout")
	host.open(f.page("print/donors")).inspect("donors")
}

// checkTheWorkbook has the spreadsheet add up its own amounts, which it can do only if they are numbers.
func (f *fundraiser) checkTheWorkbook(raised int) {
	file := evaluate[string](f.host, `fetch("download/treasurer.xlsx").then((r) => r.arrayBuffer()).then((b) => btoa(String.fromCharCode(...new Uint8Array(b))))`)
	book, err := excelize.OpenReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(file)))
	must(f.t, err)
	defer book.Close()
	must(f.t, book.SetCellFormula("Treasurer", "K1", "ROUND(100*SUM(H2:H999),0)"))
	if sum, err := book.CalcCellValue("Treasurer", "K1"); err != nil || sum != strconv.Itoa(raised) {
		f.t.Errorf("the workbook adds up to %s cents, want %d: %v", sum, raised, err)
	}
}
