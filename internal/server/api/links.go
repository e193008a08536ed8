package api

import (
	"bunco/internal/event/access"
	"bunco/internal/live"
)

// Links is what the host hands round.
type Links struct {
	JoinCode    access.Code    `json:"join_code"`
	WatchToken  access.Token   `json:"watch_token"`
	ScreenToken access.Token   `json:"screen_token"`
	DoorToken   access.Token   `json:"door_token" doc:"It can send the door's actions, and read nothing."`
	PadTokens   []access.Token `json:"pad_tokens" doc:"One for each table that is seated or expected, from table 1."`
}

func linksOf(v live.View) Links {
	token := v.SharedKey.Token
	l := Links{JoinCode: v.JoinCode, WatchToken: token(access.Identity{Role: access.Watcher}), ScreenToken: token(access.Identity{Role: access.Screen})}
	l.DoorToken = token(access.Identity{Role: access.Door})
	for table := range max(len(v.Game.Tables()), (v.Guests.Count().Playing+3)/4) {
		l.PadTokens = append(l.PadTokens, token(access.AsPad(table+1)))
	}
	return l
}
