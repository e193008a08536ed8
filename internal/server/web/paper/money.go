package paper

import (
	"github.com/a-h/templ"

	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

var moneyPrintouts = []printout{
	{listing{"payout", "Payout sheet", "Who gets how much."}, finished, payout},
	{listing{"donors", "Donors and sponsors", "Everyone to thank, and what they gave."}, hasDonors, donors},
}

func payout(c *ui.Context) templ.Component {
	return payoutSheet(c.Basics, shared.PayoutTable(c, shared.Payout(c)))
}

func hasDonors(c *ui.Context) bool { return len(c.Ledger().Donors()) > 0 }

func donors(c *ui.Context) templ.Component {
	return donorsSheet(c.Basics, shared.DonorsTable(c))
}
