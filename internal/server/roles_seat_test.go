package server_test

import (
	"bunco/internal/bunco/record"
	"bunco/internal/event"
)

var annPlanned = event.PlanSeats{Tables: [][]record.ID{{"p1"}, {}}}

func init() {
	readCases = append(readCases,
		readCase{route: page + "seating", who: host},
		readCase{route: page + "print/{sheet}", with: "sheet=places", who: host},
	)
	writeCases = append(writeCases,
		writeCase{form: "plan-seats", at: signup, after: annPlanned, who: host},
		writeCase{action: `"plan-seats","tables":[["p1"],[]]`, at: signup, who: host},
		writeCase{form: "plan-move&player=p1&table=2", action: `"plan-move","player":"p1","table":2`, at: signup, who: host},
		writeCase{form: "plan-swap&player=p1&with=p2", action: `"plan-swap","player":"p1","with":"p2"`, at: signup, after: annPlanned, who: host},
		writeCase{form: "plan-rest", action: `"plan-rest"`, at: signup, who: host},
		writeCase{form: "plan-table&table=1", action: `"plan-table","table":1`, at: signup, who: host},
		writeCase{form: "stay&player=p1&on=true", action: `"stay","player":"p1","on":true`, at: signup, who: host},
		writeCase{form: "stay&player=p1&on=true", action: `"stay","player":"p1","on":true`, at: tallying, who: host},
	)
}
