package server_test

import (
	"bunco/internal/bunco/record"
	"bunco/internal/event"
)

func init() {
	readCases = append(readCases,
		readCase{route: page + "replies", who: host},
		readCase{route: page + "messages", who: host},
		readCase{route: page + "finish", who: host},
		readCase{route: page + "print/{sheet}", with: "sheet=night", who: host},
	)
	writeCases = append(writeCases,
		writeCase{form: "set-stage&stage=door", action: `"set-stage","stage":"door"`, at: signup, who: host},
		writeCase{form: "call-off&on=true", action: `"call-off","on":true`, at: signup, who: host},
		writeCase{form: "tick-off&player=p1&reply=no", action: `"tick-off","player":"p1","reply":"no"`, at: signup, who: host},
		writeCase{form: "cards&row=0-p1&0-p1.was=points%3D&0-p1.points=60", action: `"night-card","player":"p1","points":60`, at: carding, who: host},
		writeCase{action: `"clear-night-card","player":"p1"`, at: carding, who: host},
		writeCase{form: "hand-in&points=60", action: `"hand-in","points":60`, at: carding, who: ann + bea + eve, outOfTurn: ida},
		writeCase{form: `handed-in&cards=[` + annsCard + `]`, action: `"accept-cards","cards":[` + annsCard + `]`, at: carding, after: annHandsIn, who: host},
		writeCase{form: `handed-in&decline&cards=[` + annsCard + `]`, action: `"decline-card","player":"p1","game":0,"points":60`, at: carding, after: annHandsIn, who: host},
		writeCase{form: "unstart", action: `"unstart"`, at: tallying, who: host},
		writeCase{form: "finish&bear=nobody", at: carding, who: host},
	)
}

const annsCard = `{"player":"p1","game":0,"points":60}`

var annHandsIn = event.HandIn{Totals: record.Totals{Points: 60}}
