package paper

import (
	"github.com/a-h/templ"

	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

var moneyPrintouts = []printout{
	{listing{"payout", "Payout sheet", "Who gets how much."}, finished, payout},
}

func payout(c *ui.Context) templ.Component {
	return payoutSheet(c.Basics, shared.PayoutTable(c, shared.Payout(c)))
}
