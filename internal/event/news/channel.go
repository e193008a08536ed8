// Package news decides what an event tells its Discord channel. Nothing is queued
// as text: the news is whatever the game now shows that the channel has not been
// told, so what is undone in time is never posted.
package news

import (
	"net/url"
	"strings"

	"bunco/internal/refusal"
	"bunco/internal/text/lazy"
)

// A Channel is where an event's news goes, and how that is going.
type Channel struct {
	Webhook Webhook `json:"webhook,omitzero"`
	Since   int     `json:"since,omitzero"`  // the game's version when it was connected
	Tests   int     `json:"tests,omitzero"`  // test messages asked for
	Tested  int     `json:"tested,omitzero"` // the latest of those that has been dealt with
	Trouble Trouble `json:"trouble,omitzero"`
}

// On reports whether news is being posted.
func (c Channel) On() bool { return c.Webhook != Webhook{} }

// Testing reports whether a test message is waiting to go.
func (c Channel) Testing() bool { return c.Tested < c.Tests }

// A Webhook is all that is kept of its address. It has no host, so it cannot say where to call.
type Webhook struct {
	ID     string `json:"id"`
	Token  string `json:"token"`           // a secret: whoever has it can post to the channel
	Thread string `json:"thread,omitzero"` // the id of a thread in that channel
}

// String leaves out the token.
func (w Webhook) String() string { return "webhook " + w.ID }

var (
	webhookAddress = lazy.Compile(`^(?i:(?:https://)?(?:(?:www|ptb|canary)\.)?discord(?:app)?\.com)` +
		`/api(?:/v\d{1,2})?/webhooks/(\d{1,20})/([\w-]{1,200})/?(?:\?([\w=&]*))?$`)
	snowflake = lazy.Compile(`^\d{1,20}$`)
)

// ReadWebhook reads an address as Discord hands it out. Its refusals never repeat the text, which may hold a token.
func ReadWebhook(typed string) (Webhook, error) {
	// A chat adds the brackets, and some editors the invisible characters.
	parts := webhookAddress.FindStringSubmatch(strings.Trim(typed, " \t\r\n<>\u00a0\u200b\ufeff"))
	if parts == nil {
		return Webhook{}, refusal.Malformed.Say("That is not a Discord webhook’s address. In Discord, press Copy Webhook URL to get one like https://discord.com/api/webhooks/…")
	}
	query, err := url.ParseQuery(parts[3])
	thread := query.Get("thread_id")
	if err != nil || query.Has("thread_id") && !snowflake.MatchString(thread) {
		return Webhook{}, refusal.Malformed.Say("The thread_id at the end of that address must be a number.")
	}
	return Webhook{ID: parts[1], Token: parts[2], Thread: thread}, nil
}

// A Trouble is why the latest post did not arrive.
type Trouble string

// The troubles.
const (
	Unreachable Trouble = "unreachable"
	Refused     Trouble = "refused" // that one message
	Gone        Trouble = "gone"
	NeedsThread Trouble = "needs-thread"
	Expired     Trouble = "expired"
)

// Stops reports whether the webhook is never to be used again.
func (t Trouble) Stops() bool { return t == Gone || t == NeedsThread || t == Expired }

// Words says it for the host. It is empty for no trouble.
func (t Trouble) Words() string {
	return map[Trouble]string{
		Unreachable: "Discord is not answering just now. We will keep trying, and the game goes on.",
		Refused:     "Discord would not take the latest post, so it was left out. Later news will still be sent.",
		Gone:        "Posting to Discord has stopped: its webhook has been deleted, or is no longer allowed to post.",
		NeedsThread: "Posting to Discord has stopped: a forum channel takes posts only in a thread. Add ?thread_id= and the thread’s ID to the end of the address.",
		Expired:     "Posting to Discord has stopped: it did not answer for five days.",
	}[t]
}
