package api

import (
	"bunco/internal/event/news"
	"bunco/internal/live"
)

// Discord is how posting an event's news is going. It holds no part of the webhook.
type Discord struct {
	On      bool         `json:"on"`
	Testing bool         `json:"testing" doc:"A test message is waiting to go."`
	Trouble news.Trouble `json:"trouble,omitzero" enum:"unreachable,refused,gone,needs-thread,expired" doc:"Why the latest post did not arrive. The last three stop the posts."`
}

func discordOf(v live.View) Discord {
	return Discord{On: v.Discord.On(), Testing: v.Discord.Testing(), Trouble: v.Discord.Trouble}
}
