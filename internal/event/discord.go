package event

import (
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/event/news"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: host, Doc: "Starts or stops posting the game’s news to a Discord channel.", Final: true}, SetDiscord.run)
	register(Spec{Who: host, Doc: "Posts a test message to the Discord channel."}, TestDiscord.run)
	register(Spec{Who: server, Doc: "Saves how a post to Discord went.", Final: true}, NoteDiscord.run)
}

const (
	// newsDelay lets one burst of news go as one post.
	newsDelay = 500 * time.Millisecond
	// correctionDelay does the same for a host who is putting the results right.
	correctionDelay = time.Minute
)

// SetDiscord connects a channel, and posts a test message there.
type SetDiscord struct {
	URL string `json:"url" doc:"The webhook's address, as Discord gives it. Empty stops the posts, and erases the token."`
}

// TestDiscord posts a test message.
type TestDiscord struct{}

// NoteDiscord saves how a post went, unless the host has changed the webhook since.
type NoteDiscord struct {
	Webhook news.Webhook
	Tested  int
	Trouble news.Trouble
}

func (SetDiscord) Type() record.Type  { return "set-discord" }
func (TestDiscord) Type() record.Type { return "test-discord" }
func (NoteDiscord) Type() record.Type { return "note-discord" }

func (c SetDiscord) run(t *Tx) error {
	if c.URL == "" {
		t.replaceChannel(news.Channel{})
		return nil
	}
	webhook, err := news.ReadWebhook(c.URL)
	switch {
	case err != nil:
		return err
	case !t.env.PostsNews:
		return errNoDiscord()
	case webhook != t.Discord.Webhook:
		t.replaceChannel(news.Channel{Webhook: webhook, Since: t.Game.Version()})
	}
	return TestDiscord{}.run(t)
}

func (TestDiscord) run(t *Tx) error {
	switch {
	case !t.env.PostsNews:
		return errNoDiscord()
	case !t.Discord.On():
		return refusal.NoDiscord.Say("This event is not posting to Discord. Give it a webhook’s address first.")
	}
	t.editChannel().Tests++
	t.change.NewsDue = t.env.Now.Add(newsDelay)
	return nil
}

func (c NoteDiscord) run(t *Tx) error {
	switch {
	case c.Webhook != t.Discord.Webhook:
	case c.Trouble.Stops():
		t.replaceChannel(news.Channel{Trouble: c.Trouble})
	default:
		channel := t.editChannel()
		channel.Tested, channel.Trouble = c.Tested, c.Trouble
	}
	return nil
}

func errNoDiscord() error { return refusal.NoDiscord.Say("This server does not post to Discord.") }

func (t *Tx) editChannel() *news.Channel {
	t.change.GuestList = true // which the host's pages follow
	return &t.edit().Discord
}

// replaceChannel erases the old token, and what was waiting to go there.
func (t *Tx) replaceChannel(with news.Channel) {
	t.change.Scrub = t.change.Scrub || t.Discord.On()
	t.change.DropNews, t.change.NewsDue = true, time.Time{}
	*t.editChannel() = with
}

// flagNews puts the channel in the outbox whenever the record grows. The sender finds out what is news, so a roll does not have to.
func (t *Tx) flagNews() {
	if !t.Discord.On() || t.change.Lines.Entries() == 0 || !t.change.NewsDue.IsZero() {
		return
	}
	t.change.NewsDue = t.env.Now.Add(newsDelay)
	if t.wasFinished && t.Game.Finished() {
		t.change.NewsDue = t.env.Now.Add(correctionDelay)
	}
}
