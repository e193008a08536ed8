package roster_test

import (
	"fmt"
	"strings"
	"testing"

	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/format/roster"
)

// sale writes what each person bought, and brings.
func sale(list roster.List) string {
	var all []string
	for _, p := range list.People {
		words := []string{p.Name}
		for _, t := range p.Tickets {
			words = append(words, fmt.Sprint(max(t.Quantity, 1), "=", t.Amount, map[bool]string{true: "/order"}[t.OrderTotal], map[bool]string{true: "?"}[t.Unpriced]),
				map[bool]string{true: "-" + t.Refund.String()}[t.Refund > 0], map[bool]string{true: "refunded"}[t.Refunded],
				string(t.Kind), map[bool]string{true: string(t.Method)}[t.Method != ledger.Online])
		}
		words = append(words, map[bool]string{true: fmt.Sprint("+", p.Guests)}[p.Guests > 0], map[bool]string{true: "no"}[p.Reply == guests.SaidNo], map[bool]string{true: "DOUBT"}[p.Doubt != ""])
		all = append(all, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return strings.Join(all, "; ") + map[bool]string{true: " UNSURE"}[list.Unsure > 0]
}

func TestTicketExports(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"a quantity":                   {"Order ID,Name,Ticket type,Quantity,Total paid\nA,Nora Quill,Player,4,$100.00\nB,Ida Plum,Helper,1,0", "Nora Quill 4=100; Ida Plum 1=0"},
		"a price for each":             {"Name,Tickets,Price\nNora Quill,4,25\nIda Plum,1,25", "Nora Quill 4=100 other; Ida Plum 1=25 other"},
		"a price that is a total":      {"Name,Tickets,Price\nNora Quill,4,100\nIda Plum,1,25", "Nora Quill 4=100 other; Ida Plum 1=25 other"},
		"a total that the others show": {"Order #,Name,Amount\n1,Nora Quill,50\n1,Nora Quill,50\n2,Ida Plum,25", "Nora Quill 1=50/order 1=50/order; Ida Plum 1=25/order"},
		"amounts that the others show": {"Order #,Name,Amount\n1,Nora Quill,25\n1,Tess Varga,25\n2,Ida Plum,25", "Nora Quill 1=25; Tess Varga 1=25; Ida Plum 1=25"},
		"a total by its heading":       {"Order #,Name,Order total\n1,Nora Quill,50\n1,Tess Varga,50", "Nora Quill 1=50/order; Tess Varga 1=50/order"},
		"nothing to tell by":           {"Order #,Name,Amount\n1,Nora Quill,50\n1,Tess Varga,50", "Nora Quill 1=50/order; Tess Varga 1=50/order UNSURE"},
		"attendees":                    {"Order #,First Name,Last Name,Total Paid,Fees Paid,Attendee Status\n1,Nora,Quill,21.50,1.50,Attending\n1,Tess,Varga,21.50,1.50,Attending", "Nora Quill 1=21.5; Tess Varga 1=21.5"},
		"one of hers refunded":         {"Order ID,Name,Ticket price,Status\n1,Nora Quill,25,Refunded\n1,Nora Quill,25,Valid\n2,Ida Plum,25,Refunded", "Nora Quill 1=25 refunded 1=25; Ida Plum 1=25 refunded no"},
		"amounts refunded":             {"Order ID,Name,Total paid,Refunded amount\n1,Nora Quill,25,5.00\n2,Ida Plum,25,-25.00\n3,Tess Varga,25,0.00", "Nora Quill 1=25 -5; Ida Plum 1=25 -25 no; Tess Varga 1=25"},
		"no amounts":                   {"Order ID,Name,Status\n1,Nora Quill,Completed\n2,Ida Plum,Pending", "Nora Quill 1=0?; Ida Plum"},
		"a buyer and no order":         {"Guest name,Buyer name,Ticket type\n,Nora Quill,Player\n,Nora Quill,Player\nTess Varga,Nora Quill,Player", "Nora Quill +1; Tess Varga"},
		"not places":                   {"Order ID,Name,Ticket type,Qty,Total\n1,Nora Quill,Player,1,25\n1,Nora Quill,Raffle strip,5,10\n1,Nora Quill,Donation,1,40", "Nora Quill 1=25 5=10 raffle 1=40 gift"},
		"kept by hand":                 {"Name;Amount paid;Payment method\nNora Quill;1.250,50 €;Cheque\nIda Plum;;\nTess Varga;12,5;cash\nDot Webb;1.250;cash", "Nora Quill 1=1250.5 cheque; Ida Plum; Tess Varga 1=12.5 cash; Dot Webb DOUBT"},
		"odd numbers":                  {"Order ID,Name,Total paid\n1,Nora Quill,２５.５０\n2,Ida Plum,2.5E+1", "Nora Quill 1=25.5; Ida Plum 1=0 DOUBT"},
		"a couple":                     {"Name,Tickets,Amount\nPat and Lee Moss,3,75", "Pat Moss 2=50 other; Lee Moss 1=25 other"},
		"a potluck":                    {"Order,Name,Dish,Quantity,Amount\n1,Nora Quill,Pie,2,12", "Nora Quill"},
		"typed":                        {"Mary +1\nNora Quill (+2)\nFlo Reed x3\nDot Webb and guest\nIda Plum - cookies x2", "Mary +1; Nora Quill +2; Flo Reed +2; Dot Webb +1; Ida Plum"},
	} {
		t.Run(name, func(t *testing.T) {
			list, err := roster.Read([]byte(c.text))
			must(t, err)
			if got := sale(list); got != c.want {
				t.Errorf(" got %s\nwant %s", got, c.want)
			}
			wantSameAgain(t, list)
		})
	}
}

func TestWithNoPreviewAPlusOneStaysANote(t *testing.T) {
	list, err := roster.Read([]byte("Mary +1"))
	must(t, err)
	people, err := list.Certain()
	if must(t, err); people[0].Guests != 0 || people[0].Note != "+1" {
		t.Errorf("got %+v", people)
	}
}
