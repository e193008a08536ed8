package server_test

import (
	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/guests"
)

// These tables say who may do what. Each row is tried as every role, and a route,
// form or action with no row fails TestEverythingSaysWhoMayUseIt.

// Ann (p1) holds the dice at table 1, where Bea (p2) sits too. Eve (p5) is at
// table 2, and Ida (p10) has no seat. Jo (p9) is listed, and has no link yet.
const (
	host     roles = "host "
	ann      roles = "ann "
	bea      roles = "bea "
	eve      roles = "eve "
	ida      roles = "ida "
	pad      roles = "pad "
	otherPad roles = "other-pad "
	screen   roles = "screen "
	watcher  roles = "watcher "
	door     roles = "door " // opens only what names it, so it is not among the insiders

	stranger  roles = "stranger "
	invited   roles = "invited "    // has the join code, and offers that as a token
	cancelled roles = "cancelled "  // has a link that was Ann's
	otherHost roles = "other-host " // of another event

	nobody    roles = ""
	players         = ann + bea + eve + ida
	table1          = ann + bea + pad
	insiders        = host + players + pad + otherPad + screen + watcher
	linked          = insiders + door
	outsiders       = stranger + invited + cancelled + otherHost
	anyone          = linked + outsiders
)

// readCases are what can be opened. After a route's pattern come the values for its
// wildcards, where the usual ones will not do, and any query.
var readCases = []readCase{
	{route: "GET /{$}", who: anyone},
	{route: "GET /new", who: anyone, ofNoEvent: true},
	{route: "GET /club", who: anyone, ofNoEvent: true},
	{route: "GET /open", who: anyone, ofNoEvent: true},
	{route: "GET /static/{version}/{name}", with: "version=1 name=main.js", who: anyone, ofNoEvent: true},
	{route: "GET /static/{version}/{name}", with: "version=1 name=site.webmanifest", who: anyone, ofNoEvent: true},
	{route: "GET /healthz", who: anyone, ofNoEvent: true},
	{route: "GET /api/v1/openapi.json", who: anyone, ofNoEvent: true},
	{route: "/", who: nobody},
	{route: "GET /metrics", who: nobody}, // it has an address of its own

	// Here the address is the key, whoever holds it.
	{route: "GET /join", with: "?code={code}", who: anyone, shows: joinCode},
	{route: "GET /join", with: "?code={code}{padcode}", who: anyone, shows: padLink},
	{route: "GET /join", with: "?code={code}{recovery}", who: anyone, shows: recoveryCode},
	{route: "GET /join", with: "?code={code}1BBBBBBB", who: nobody, shows: joinCode},
	{route: "GET /j/{code}", who: anyone, shows: joinCode + watchLink}, // the link only once it is over
	{route: "GET /i/{code}", who: anyone, shows: joinCode},
	{route: "GET /i/{code}/bunco.ics", who: anyone, shows: joinCode},
	{route: "GET /j/{code}", with: "code={event}", who: nobody},
	{route: "GET /j/{code}/waiting/{player}", who: anyone, shows: joinCode},
	{route: "GET /go/{event}/{token}", who: linked},
	{route: "GET /go/{event}/{token}", with: "token={padcode}", who: nobody}, // it would escape the limit on guesses
	{route: "GET /mail/{event}/{player}/{proof}/{what}", with: "what=stop", who: anyone, shows: annsAddress},
	{route: "GET /mail/{event}/{player}/{proof}/{what}", with: "what=stop player=p5", who: nobody},

	{route: "GET /e/{event}", who: linked},
	{route: page + "tables", who: insiders},
	{route: page + "tables/{table}", who: insiders},
	{route: page + "standings", who: insiders},
	{route: page + "cards/{player}", who: insiders},
	{route: page + "results", who: insiders},
	{route: page + "rules", who: insiders},
	{route: page + "potluck", who: insiders},
	{route: page + "threads/{table}", who: insiders},
	{route: page + "last-roll", with: "?dice=111", who: insiders},
	{route: page + "copy", who: insiders},
	{route: page + "dice", who: insiders},
	{route: page + "screen", who: insiders},
	{route: page + "play/{player}", who: ann},
	{route: page + "play/{player}", with: "player=p2", who: bea},
	{route: page + "people/{player}", who: host + ann},
	{route: page + "people/{player}", with: "player=p2", who: host + bea},
	{route: page + "people/{player}", with: "player=p5", who: host + eve},
	{route: page + "reply/{player}", who: host + ann},
	{route: page + "reply/{player}", with: "player=p2", who: host + bea},
	{route: page + "pad/{table}", who: host + pad + players}, // a player from elsewhere is told where to go
	{route: page + "host", who: host},
	{route: page + "forum", who: host},
	{route: page + "people", who: host},
	{route: page + "links", who: host},
	{route: page + "invitation", who: host},
	{route: page + "reply", who: host},
	{route: page + "house-rules", who: host},
	{route: page + "money", who: host},
	{route: page + "door", who: host + door},
	{route: page + "sell", who: host},
	{route: page + "people/{player}/money", who: host},
	{route: page + "treasurer", who: host},
	{route: page + "treasurer/{payment}", with: "payment=1", who: host},
	{route: page + "raffle", who: host},
	{route: page + "import", who: host},
	{route: page + "claims", who: host},
	{route: page + "people/{player}/merge", who: host},
	{route: page + "again", who: host},
	{route: page + "hand-over", who: host},
	{route: page + "monthly", who: host},
	{route: page + "discord", who: host},
	{route: "GET /api/v1/events/{id}/discord", who: host},
	{route: page + "move", who: host},
	{route: page + "moved", who: host},
	{route: page + "paste", who: host},
	{route: page + "entry", who: host},
	{route: page + "seats", who: host},
	{route: page + "picks", who: host},
	{route: page + "order", who: host},
	{route: page + "reseat", who: host},
	{route: page + "print", who: host},
	{route: page + "print/{sheet}", with: "sheet=invitation", who: host},
	{route: page + "print/{sheet}", with: "sheet=potluck", who: host},
	{route: page + "print/{sheet}", with: "sheet=labels", who: host},
	{route: page + "print/{sheet}", with: "sheet=tables", who: host},
	{route: page + "print/{sheet}", with: "sheet=scorecards ?names", who: host},
	{route: page + "print/{sheet}", with: "sheet=tallies", who: host},
	{route: page + "print/{sheet}", with: "sheet=rules", who: host},
	{route: page + "print/{sheet}", with: "sheet=seating", who: host},
	{route: page + "print/{sheet}", with: "sheet=host", who: host},
	{route: page + "print/{sheet}", with: "sheet=results", who: host},
	{route: page + "print/{sheet}", with: "sheet=payout", who: host},
	{route: page + "print/{sheet}", with: "sheet=donors", who: host},

	{route: download, with: "file=rules.toml", who: insiders},
	{route: download, with: "file=results.csv", who: insiders},
	{route: download, with: "file=scorecards.csv", who: insiders},
	{route: download, with: "file=guests.csv", who: host},
	{route: download, with: "file=guests.xlsx", who: host},
	{route: download, with: "file=treasurer.csv", who: host},
	{route: download, with: "file=donors.xlsx", who: host},
	{route: page + "download/event", who: host},

	{route: "GET /api/v1/events/{id}", who: insiders},
	{route: "GET /api/v1/events/{id}", with: "?as=p1", who: ann},
	{route: "GET /api/v1/events/{id}/stream", who: insiders},
	{route: "GET /api/v1/events/{id}/record", who: insiders},
	{route: "GET /api/v1/events/{id}/file", who: host},
	{route: "GET /api/v1/events/{id}/results", who: insiders},
	{route: "GET /api/v1/events/{id}/messages", who: insiders},
	{route: "GET /api/v1/events/{id}/posts", who: insiders},
	{route: "GET /api/v1/events/{id}/details", who: insiders},
	{route: "GET /api/v1/events/{id}/guests", who: host},
	{route: "GET /api/v1/events/{id}/money", who: host},
	{route: "GET /api/v1/events/{id}/links", who: host},
	{route: "GET /api/v1/invitations/{code}", who: anyone, shows: joinCode},
	{route: page + "replies", who: host},
	{route: page + "messages", who: host},
	{route: page + "finish", who: host},
	{route: page + "print/{sheet}", with: "sheet=night", who: host},
	{route: page + "seating", who: host},
	{route: page + "print/{sheet}", with: "sheet=places", who: host},
	{route: page + "look", who: host},
	{route: page + "other-device", who: host},
	{route: "GET /api/v1/events/{id}/picture", who: nobody}, // the usual parties have no picture
	{route: "GET /api/v1/invitations/{code}/picture", who: nobody, shows: joinCode},
}

// posts are the routes that take a POST and ask for no token.
var posts = []post{
	{route: "POST /club", body: "name=Ours&dice=cards"},
	{route: "POST /new", body: "title=Ours&rules=classic&way=room"},
	{route: "POST /try"},
	{route: "POST /open", file: anEventsFile},
	{route: "POST /api/v1/event-files", file: anEventsFile},
	{route: "POST /api/v1/events", body: `{"title":"Ours","dice":"typed"}`},
	{route: "POST /api/v1/clubs", body: `{"name":"Ours","dice":"typed"}`},
	{route: "POST /j/{code}", body: "name=Mo&namesake=other", shows: joinCode},
	{route: "POST /j/{code}/again", body: "email=ann.private@example.org", shows: joinCode},
	{route: "POST /i/{code}", body: "name-0=Mo&answer=yes&namesake=other", shows: joinCode},
	{route: "POST /mail/{event}/{player}/{proof}/{what}", with: "what=stop", shows: annsAddress},
	{route: "POST /api/v1/join", body: `{"code":"{code}","name":"Mo","namesake":"other"}`, shows: joinCode},
	{route: visitorActions, body: `{"type":"join","name":"Mo","namesake":"other"}`, shows: joinCode},
	{route: visitorActions, body: `{"type":"first-reply","answer":"yes","people":[{"name":"Mo"}],"namesake":"other"}`, shows: joinCode},
	{route: visitorActions, body: `{"type":"mail-links","email":"ann.private@example.org"}`, shows: joinCode},
	{route: visitorActions, body: `{"type":"set-mail","player":"p1","proof":"{proof}"}`, shows: joinCode + annsAddress},
}

const visitorActions = "POST /api/v1/invitations/{code}/actions"

// serversOwn are the commands that no request may send.
var serversOwn = []string{"note-unsent", "grant-mail-link", "keep-picture", "follow-club", "note-discord"}

const anEventsFile = "../format/eventfile/testdata/supper.jsonl"

const aSheet = `"round":1,"table":1,"points":[3,0]`

// writeCases are the pages' forms and the API's actions, each at a stage where it can be done.
var writeCases = []writeCase{
	{form: "next-round", action: `"next-round"`, at: signup, who: host},
	{form: "next-round&plan=p1,p2,p3,p4", at: signup, who: host},
	{form: "plan&plan=p1,p2,p3,p4&edit=add", at: signup, who: host, savesNothing: true},
	{form: "add-player&name=Mo", action: `"add-player","name":"Mo"`, at: tallying, who: host},
	{form: "remove-player&player=p1", action: `"remove-player","player":"p1"`, at: signup, who: host + ann},
	{form: "rename&player=p1&name=Annie", action: `"rename","player":"p1","name":"Annie"`, at: rolling, who: host + ann},
	{form: "set-tables&tables=1", action: `"set-tables","tables":1`, at: signup, who: host},
	{form: "subscribe&email=new@example.org", action: `"subscribe","email":"new@example.org"`, at: rolling, who: players},
	{form: "forget&player=p1", action: `"forget","player":"p1"`, at: rolling, who: host + ann},

	{form: "set-invitation&title=Ours&where=Home", action: `"set-invitation","title":"Ours","where":"Home"`, at: signup, who: host},
	{form: "reply&id-0=p1&name-0=Ann&answer=no", action: `"reply","answer":"no","people":[{"id":"p1","name":"Ann"}]`, at: signup, who: host + ann},
	{form: "reply&name-0=Mo&answer=yes", action: `"reply","answer":"yes","people":[{"name":"Mo"}]`, at: signup, who: host},
	{form: "tick-off-rest", action: `"tick-off-rest"`, at: signup, after: event.TickOff{Player: "p9", Reply: guests.Invited}, who: host},
	{form: "answer&answer=no", at: signup, who: ann + bea + eve + ida},
	{form: "wanted&count-0=3&kind-0=mains", action: `"set-wanted","wanted":[{"name":"mains","count":3}]`, at: signup, who: host},
	{form: "bring&player=p1&name=Pie", action: `"bring","player":"p1","name":"Pie"`, at: signup, who: host + ann},
	{form: "unbring&player=p1&index=0&name=Soup", action: `"unbring","player":"p1","index":0,"name":"Soup"`, at: signup, who: host + ann},
	{form: "rules&games=3", action: `"set-rules","rules":{"games":3}`, at: signup, who: host},
	{form: "preset&preset=hall", at: signup, who: host},
	{form: "upload-rules", file: `games = 3`, at: signup, who: host},
	{form: "read-list&text=Mo", at: signup, who: host, savesNothing: true},
	{form: `import&save&draft={"rows":[{"name":"Mo","key":1}]}`, action: `"import","text":"Mo"`, at: signup, who: host},
	{form: "undo-import", action: `"undo-import"`, at: signup, who: host},
	{form: "set-signups", action: `"set-signups","open":false`, at: signup, who: host},
	{form: "merge&player=p1&with=p9", action: `"merge","player":"p1","with":"p9"`, at: signup, who: host},
	{form: "unmerge&player=p9", action: `"unmerge","player":"p9"`, at: signup, after: event.Merge{Player: "p1", With: "p9"}, who: host},
	{form: "confirm-claim&claim=p1.1", action: `"confirm-claim","claim":"p1.1"`, at: signup, after: claimOn("Ann"), who: host + ann},
	{form: "undo-claim&claim=p1.1", action: `"undo-claim","claim":"p1.1"`, at: signup, after: claimOn("Ann"), who: host},
	{form: "not-me", action: `"not-me"`, at: signup, after: claimOn("Jo"), who: ida, outOfTurn: ann + bea + eve, signsUp: true},
	{form: "use-check-in&on=true", action: `"use-check-in","on":true`, at: signup, who: host},
	{form: "check-in&player=p1&on=true", action: `"check-in","player":"p1","on":true`, at: signup, who: host},
	{form: "pot&buy-in=7", action: `"set-pot","buy_in":7`, at: signup, who: host},
	{form: "mark-paid&player=p1&on=true", action: `"mark-paid","player":"p1","on":true`, at: signup, who: host},
	{form: "admit&players=p1&method=cash", on: "door", action: `"admit","players":["p1"],"method":"cash"`, at: signup, who: host + door},
	{form: "undo-admit&player=p1", on: "door", action: `"undo-admit","player":"p1"`, at: signup, after: event.Admit{Players: []record.ID{"p1"}}, who: host + door},
	{form: "admit-all", on: "door", action: `"admit-all"`, at: signup, who: host},
	{form: "pay&players=p1&method=card", on: "door", action: `"pay","players":["p1"],"method":"card"`, at: tallying, who: host + door},
	{form: "sell&name=Mo&method=cash&here=true", on: "door", action: `"sell","name":"Mo","method":"cash"`, at: tallying, who: host + door},
	{form: "name-place&player=p11&name=Mo", on: "door", action: `"name-place","player":"p11","name":"Mo"`, at: signup, after: event.Sell{Player: "p1", Quantity: 2}, who: host + door + ann},
	{form: "refund&player=p1", on: "door", action: `"refund","player":"p1"`, at: signup, after: event.MarkPaid{Player: "p1", On: true}, who: host},
	{form: "take-back&payment=1", on: "door", action: `"take-back","payment":1`, at: signup, who: host},
	{form: "record-money&kind=cost&amount=9.00&method=cash", action: `"record-money","kind":"cost","amount":9,"method":"cash"`, at: signup, who: host},
	{form: "show-funds&raised=true", action: `"show-funds","raised":true`, at: signup, who: host},
	{form: "show-raffle&on=true", action: `"show-raffle","on":true`, at: signup, who: host},
	{form: "add-raffle-tickets&first=8&last=9", action: `"add-raffle-tickets","first":"8","last":"9"`, at: signup, who: host},
	{form: "remove-raffle-tickets&first=7", action: `"remove-raffle-tickets","first":"7"`, at: signup, who: host},
	{form: "draw-raffle", action: `"draw-raffle"`, at: signup, who: host},
	{form: "undo-raffle-draw&was=7", action: `"undo-raffle-draw","was":"7"`, at: signup, after: event.DrawRaffle{}, who: host},

	{form: "pick&player=p1&partner=p2&version={version}", action: `"pick","player":"p1","partner":"p2"`, at: picking, who: host + ann + pad},
	{form: "roll&table=1&version={version}", action: `"roll","table":1`, at: rolling, who: ann, outOfTurn: bea + pad},
	{form: "typed-roll&table=1&dice=123&version={version}", action: `"roll","table":1,"dice":[1,2,3]`, at: typing, who: host + ann, outOfTurn: bea + pad},
	{form: "typed-roll&table=1&dice=111&version={version}", at: typing, who: host + ann, outOfTurn: bea + pad, savesNothing: true}, // it would ring the bell
	{form: "paste&text=Ann:+1+2+3", at: typing, who: host, savesNothing: true},
	{form: "paste&text=Ann:+1+2+3&save&version={version}", action: `"paste","text":"Ann: 1 2 3"`, at: typing, who: host},
	{form: "set-handle&handle=annie&player=p1", action: `"set-handle","handle":"annie","player":"p1"`, at: typing, who: host},
	{action: `"rolls","rolls":[{"player":"p1","dice":[1,2,3]}]`, at: typing, who: host},
	{form: "undo&table=1&version={version}", action: `"undo","table":1`, at: typing, after: annScores, who: host + table1},
	{form: "tiebreak&table=1&team0=1&team1=2&version={version}", action: `"tiebreak","table":1,"dice":[1,2]`, at: typing, after: game.Bell{}, who: host + table1},
	{form: "say&table=1&text=Hello", action: `"say","table":1,"text":"Hello"`, at: rolling, who: host + ann + bea},
	{form: "remove-message&message=1", action: `"remove-message","message":1`, at: rolling, after: event.Say{Table: 1, Text: "Hello"}, who: host},
	{form: "away&player=p1", action: `"away","player":"p1"`, at: rolling, who: host + ann},
	{form: "back&player=p1", action: `"back","player":"p1"`, at: rolling, after: game.Away{Player: "p1"}, who: host + ann},

	{form: "tap&sheet={" + aSheet + "}&version={version}", action: `"sheet",` + aSheet, at: tallying, who: host + table1},
	{form: "ring&round=1&table=1", action: `"ring","round":1,"table":1`, at: tallying, who: host + table1},
	{form: "swap&round=1&a=p1&b=p2&version={version}", action: `"swap","round":1,"players":["p1","p2"]`, at: tallying, who: host + table1},
	{form: "swap&round=1&a=p1&b=p5&version={version}", action: `"swap","round":1,"players":["p1","p5"]`, at: tallying, who: host},
	{form: "sheets&row=1-1&1-1.was=team0%3D%26team1%3D&1-1.team0=21&1-1.team1=9", at: tallying, who: host},
	{form: "cards&row=1-p1&1-p1.was=points%3D&1-p1.points=60", action: `"card","player":"p1","game":1,"points":60`, at: carding, who: host},

	{form: "bell", action: `"bell"`, at: tallying, who: host},
	{form: "pause", action: `"pause"`, at: rolling, who: host},
	{form: "resume", action: `"resume"`, at: rolling, after: game.Pause{}, who: host},
	{form: "replace&player=p1", action: `"replace","player":"p1"`, at: rolling, who: host},
	{form: "replace&player=p1&from=next-round", action: `"replace","player":"p1","from":"next-round"`, at: tallying, who: host},
	{form: "credit&round=1&table=1&seat=0&player=p1", action: `"credit","round":1,"table":1,"seat":0,"player":"p1"`, at: tallying, who: host},
	{form: "repick&player=p1&partner=p2&version={version}", action: `"repick","player":"p1","partner":"p2"`, at: picking, who: host + pad},
	{action: `"order","table":1,"seats":["p2","p1","p4","p3"]`, at: typing, who: host},
	{form: "set-teams&round=1&start=true&row=1&1.pair=p1,p2", action: `"set-teams","round":1,"start":true,"tables":[{"table":1,"partners":["p1","p2"]}]`, at: picking, who: host},
	{form: "first-roll&on=true", action: `"first-roll","on":true`, at: typing, who: host},
	{form: "retract&round=2", action: `"retract","round":2`, at: carding, after: game.NextRound{}, who: host},
	{form: "confirm-seats&round=1&table=1", action: `"confirm-seats","round":1,"table":1`, at: corrected, who: host},
	{action: `"clear-card","player":"p1","game":1`, at: carding, who: host},
	{form: "hold", action: `"hold"`, at: rolling, who: host},
	{form: "release", action: `"release"`, at: rolling, after: game.Hold{}, who: host},
	{form: "bear&player=p1", action: `"bear","player":"p1"`, at: tallying, who: host},
	{action: `"prizes","prizes":[]`, at: tallying, who: host},
	{form: "end", action: `"end"`, at: tallying, who: host},
	{form: "roll-off&for=wins&tied=p1&tied=p2&chance", action: `"rolloff","for":"wins","order":["p1","p2"]`, at: tallied, who: host},
	{form: "ceremony&step=1", action: `"ceremony","step":1`, at: tallied, who: host},

	{route: "POST /api/v1/events/{id}/copies", body: `{"title":"Ours"}`, at: tallied, who: host, savesNothing: true},
	{route: "POST /api/v1/events/{id}/club", body: `{}`, at: tallied, who: host},
	{form: "start-club", at: tallied, who: host},
	{form: "all-paid&players=p2&players=p3", at: signup, who: host},
	{form: "new-link&player=p1", on: "people/p1", action: `"new-link","player":"p1"`, at: rolling, who: host + ann},
	{form: "new-link&player=p1&cancel&here", at: rolling, who: host + ann},
	{form: "new-host-link", on: "links", action: `"new-link"`, at: rolling, who: host},
	{form: "new-host-link&cancel", at: rolling, who: host},
	{form: "cancel-shared-links", action: `"cancel-shared-links"`, at: rolling, who: host},
	{form: "again&title=Ours", at: tallied, who: host, savesNothing: true}, // in this event
	{form: "delete", action: `"delete"`, at: tallied, who: host},
	{form: "set-stage&stage=door", action: `"set-stage","stage":"door"`, at: signup, who: host},
	{form: "call-off&on=true", action: `"call-off","on":true`, at: signup, who: host},
	{form: "tick-off&player=p1&reply=no", action: `"tick-off","player":"p1","reply":"no"`, at: signup, who: host},
	{form: "cards&row=0-p1&0-p1.was=points%3D&0-p1.points=60", action: `"night-card","player":"p1","points":60`, at: carding, who: host},
	{action: `"clear-night-card","player":"p1"`, at: carding, who: host},
	{form: "hand-in&points=60", action: `"hand-in","points":60`, at: carding, who: ann + bea + eve, outOfTurn: ida},
	{form: `handed-in&cards=[` + annsCard + `]`, action: `"accept-cards","cards":[` + annsCard + `]`, at: carding, after: annHandsIn, who: host},
	{form: `handed-in&decline&cards=[` + annsCard + `]`, action: `"decline-card","player":"p1","game":0,"points":60`, at: carding, after: annHandsIn, who: host},
	{form: "unstart", action: `"unstart"`, at: tallying, who: host},
	{form: "finish&bear=nobody", at: carding, who: host},
	{form: "plan-seats", at: signup, after: annPlanned, who: host},
	{action: `"plan-seats","tables":[["p1"],[]]`, at: signup, who: host},
	{form: "plan-move&player=p1&table=2", action: `"plan-move","player":"p1","table":2`, at: signup, who: host},
	{form: "plan-swap&player=p1&with=p2", action: `"plan-swap","player":"p1","with":"p2"`, at: signup, after: annPlanned, who: host},
	{form: "plan-rest", action: `"plan-rest"`, at: signup, who: host},
	{form: "plan-table&table=1", action: `"plan-table","table":1`, at: signup, who: host},
	{form: "stay&player=p1&on=true", action: `"stay","player":"p1","on":true`, at: signup, who: host},
	{form: "stay&player=p1&on=true", action: `"stay","player":"p1","on":true`, at: tallying, who: host},
	{form: "set-post-style&markup=plain", action: `"set-post-style","markup":"plain"`, at: rolling, who: host},
	{form: "set-discord", action: `"set-discord","url":""`, at: rolling, who: host},
	{form: "set-discord&url=" + webhook, on: "discord", action: `"set-discord","url":"` + webhook + `"`, at: signup, who: host},
	{form: "test-discord", action: `"test-discord"`, at: rolling, who: host},
	{form: "set-look&theme=winter", action: `"set-look","theme":"winter"`, at: rolling, who: host},
	{form: "picture", file: onePixel, at: signup, who: host},
	{form: "award&prize=Door+prize+(A+plant)&draw&step=2", action: `"award","name":"Door prize (A plant)"`, at: tallied, who: host},
	{form: "award&prize=Door+prize+(A+plant)&add=p1", at: tallying, who: host},
	{route: "POST /api/v1/events/{id}/pictures", body: onePixel, at: signup, who: host},
	{form: "remove-picture", action: `"remove-picture"`, at: signup, who: host, savesNothing: true},
}

func claimOn(name string) event.Join { return event.Join{Name: name, Namesake: event.ThatsMe} }

const annsCard = `{"player":"p1","game":0,"points":60}`

var (
	annHandsIn = event.HandIn{Totals: record.Totals{Points: 60}}
	annPlanned = event.PlanSeats{Tables: [][]record.ID{{"p1"}, {}}}
	annScores  = game.Rolls{Rolls: []game.NamedRoll{{Player: "p1", Dice: [3]dice.Face{1, 2, 3}}}}
)
