package eventfile

import (
	"cmp"
	"slices"
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/event/pot"
	"bunco/internal/event/raffle"
	"bunco/internal/refusal"
)

type money struct {
	BuyIn   rules.Amount `json:"buy_in,omitzero"`
	Kept    worth        `json:"kept,omitzero"`
	KeptFor string       `json:"kept_for,omitzero"`
	Prizes  []prize      `json:"prizes,omitzero"` // missing while the rules' own stand
	Door    door         `json:"door,omitzero"`
}

type worth struct {
	Amount  rules.Amount `json:"amount,omitzero"`
	Percent rules.Amount `json:"percent,omitzero"`
}

type prize struct {
	For    string   `json:"for"`
	Name   string   `json:"name,omitzero"`
	Places []worth  `json:"places"`
	Then   []string `json:"then,omitempty"`
}

// A door prize is in the first release's files. An event that is made from one turns it into a draw.
type door struct {
	Name   string `json:"name,omitzero"`
	Worth  worth  `json:"worth,omitzero"`
	Winner string `json:"winner,omitzero"`
}

func moneyOf(p pot.Plan) money {
	return money{
		BuyIn: p.BuyIn, Kept: worth(p.Kept), KeptFor: p.KeptFor,
		Door: door{Name: p.Door.Name, Worth: worth(p.Door.Worth), Winner: string(p.Door.Winner)},
		Prizes: mapSlice(p.Prizes, func(p pot.Prize) prize {
			return prize{
				For: string(p.For), Name: p.Name, Places: mapSlice(p.Places, func(w pot.Worth) worth { return worth(w) }),
				Then: mapSlice(p.Then, func(count rules.Feat) string { return string(count) }),
			}
		}),
	}
}

func (m money) plan() (pot.Plan, error) {
	p := pot.Plan{
		BuyIn: m.BuyIn, Kept: pot.Worth(m.Kept), KeptFor: m.KeptFor,
		Door: pot.Door{Name: m.Door.Name, Worth: pot.Worth(m.Door.Worth), Winner: record.ID(m.Door.Winner)},
		Prizes: mapSlice(m.Prizes, func(p prize) pot.Prize {
			return pot.Prize{
				For: rules.Feat(p.For), Name: p.Name, Places: mapSlice(p.Places, func(w worth) pot.Worth { return pot.Worth(w) }),
				Then: mapSlice(p.Then, func(count string) rules.Feat { return rules.Feat(count) }),
			}
		}),
	}
	p, err := p.Tidy()
	return p, cmp.Or(err, p.WithDoorAsDraw(nil).Check())
}

type books struct {
	Prices       []price      `json:"prices,omitempty"`
	Lines        []moneyLine  `json:"lines,omitempty"`
	Last         int          `json:"last,omitzero"`
	ShowRaised   bool         `json:"show_raised,omitzero"`
	ShowSponsors bool         `json:"show_sponsors,omitzero"`
	RaffleSold   []raffleRun  `json:"raffle_sold,omitempty"`
	RaffleDraws  []raffleDraw `json:"raffle_draws,omitempty"`
	ShowRaffle   bool         `json:"show_raffle,omitzero"`
}

type price struct {
	Name   string       `json:"name"`
	Amount rules.Amount `json:"amount,omitzero"`
	Places int          `json:"places,omitzero"`
}

type moneyLine struct {
	ID      int          `json:"id"`
	Payment int          `json:"payment"`
	At      time.Time    `json:"at"`
	Kind    string       `json:"kind"`
	Amount  rules.Amount `json:"amount"`
	Method  string       `json:"method"`
	Who     string       `json:"who,omitzero"`
	Note    string       `json:"note,omitzero"`
	Ticket  string       `json:"ticket,omitzero"`
	Refunds int          `json:"refunds,omitzero"`
	Order   string       `json:"order,omitzero"`
	Source  string       `json:"source,omitzero"`
	Void    bool         `json:"void,omitzero"`
}

type raffleRun struct {
	First string `json:"first"`
	Last  string `json:"last"`
}

type raffleDraw struct {
	Ticket    string `json:"ticket"`
	Prize     string `json:"prize,omitzero"`
	Unclaimed bool   `json:"unclaimed,omitzero"`
}

func booksOf(b ledger.Books) books {
	return books{
		Prices: mapSlice(b.Prices, func(p ledger.Price) price { return price(p) }), Lines: mapSlice(b.Lines, moneyLineOf), Last: b.Last,
		ShowRaised: b.Shown.Raised, ShowSponsors: b.Shown.Sponsors, ShowRaffle: b.Raffle.Showing,
		RaffleSold:  mapSlice(b.Raffle.Sold, func(r raffle.Run) raffleRun { return raffleRun{string(r.First), string(r.Last)} }),
		RaffleDraws: mapSlice(b.Raffle.Draws, func(d raffle.Draw) raffleDraw { return raffleDraw{string(d.Ticket), d.Prize, d.Unclaimed} }),
	}
}

func moneyLineOf(l ledger.Line) moneyLine {
	return moneyLine{l.ID, l.Payment, l.At, string(l.Kind), l.Amount, string(l.Method), l.Who, l.Note, l.Ticket, l.Refunds, l.Order, l.Source, l.Void}
}

func (b books) books(r *rules.Rules) (read ledger.Books, err error) {
	read = ledger.Books{Last: b.Last, Shown: ledger.Shown{Raised: b.ShowRaised, Sponsors: b.ShowSponsors}}
	if b.Last < 0 || b.Last > maxSignups {
		return read, refusal.Malformed.Say("The last line’s id must be from 0 to %d.", maxSignups)
	}
	if read.Prices, err = ledger.Prices(mapSlice(b.Prices, func(p price) ledger.Price { return ledger.Price(p) })).Tidy(r); err != nil {
		return read, err
	}
	if read.Lines, err = readMoneyLines(b.Lines); err != nil {
		return read, err
	}
	read.Raffle, err = raffle.Raffle{
		Showing: b.ShowRaffle,
		Sold: mapSlice(b.RaffleSold, func(r raffleRun) raffle.Run {
			return raffle.Run{First: raffle.Number(r.First), Last: raffle.Number(r.Last)}
		}),
		Draws: mapSlice(b.RaffleDraws, func(d raffleDraw) raffle.Draw {
			return raffle.Draw{Ticket: raffle.Number(d.Ticket), Prize: d.Prize, Unclaimed: d.Unclaimed}
		}),
	}.Tidy()
	return read, cmp.Or(err, read.Lines.CheckAsBooks())
}

func readMoneyLines(written []moneyLine) (lines ledger.Lines, _ error) {
	for _, l := range written {
		line, err := ledger.Line{
			ID: l.ID, Payment: l.Payment, At: l.At.UTC(), Kind: ledger.Kind(l.Kind), Amount: l.Amount, Method: ledger.Method(l.Method),
			Who: l.Who, Note: l.Note, Ticket: l.Ticket, Refunds: l.Refunds, Order: l.Order, Source: l.Source, Void: l.Void,
		}.Tidy()
		if err = cmp.Or(err, checkTime(l.At)); err != nil {
			return nil, inPart(err, "Line %d of the ledger", l.ID)
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// checkLineIDs refuses a ledger in which a later line would be given an id that is in use.
func checkLineIDs(b books, all []guests.Guest) error {
	lines, seen := slices.Clone(b.Lines), map[int]bool{}
	for _, g := range all {
		lines = append(lines, mapSlice(g.Payments, moneyLineOf)...)
	}
	for _, l := range lines {
		if seen[l.ID] || l.Payment < 1 || l.Payment > l.ID || l.ID > b.Last {
			return refusal.Malformed.Say("Line %d of the ledger is there twice, or its id or payment is not among the ledger’s %d.", l.ID, b.Last)
		}
		seen[l.ID] = true
	}
	return nil
}
