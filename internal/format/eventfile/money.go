package eventfile

import (
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/ledger"
	"bunco/internal/event/pot"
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
	For    string  `json:"for"`
	Name   string  `json:"name,omitzero"`
	Places []worth `json:"places"`
}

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
			return prize{For: string(p.For), Name: p.Name, Places: mapSlice(p.Places, func(w pot.Worth) worth { return worth(w) })}
		}),
	}
}

func (m money) plan() (pot.Plan, error) {
	p := pot.Plan{
		BuyIn: m.BuyIn, Kept: pot.Worth(m.Kept), KeptFor: m.KeptFor,
		Door: pot.Door{Name: m.Door.Name, Worth: pot.Worth(m.Door.Worth), Winner: record.ID(m.Door.Winner)},
		Prizes: mapSlice(m.Prizes, func(p prize) pot.Prize {
			return pot.Prize{For: rules.Feat(p.For), Name: p.Name, Places: mapSlice(p.Places, func(w worth) pot.Worth { return pot.Worth(w) })}
		}),
	}
	return p.Tidy()
}

type books struct{}

func booksOf(ledger.Books) books { return books{} }

func (books) books(*rules.Rules) (ledger.Books, error) { return ledger.Books{}, nil }
