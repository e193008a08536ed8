package news_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"bunco/internal/event/news"
	"bunco/internal/refusal"
)

const path = "/webhooks/123/Sec-ret_9"

func TestAWebhookIsReadAsDiscordHandsItOut(t *testing.T) {
	for typed, thread := range map[string]string{
		"https://discord.com/api" + path:                               "",
		"https://discordapp.com/api" + path:                            "",
		"https://ptb.discord.com/api/v10" + path + "/":                 "",
		"HTTPS://Canary.DiscordApp.com/api/v9" + path:                  "",
		"discord.com/api" + path:                                       "",
		" \u00a0<https://discord.com/api" + path + ">\r\n":             "",
		"https://discord.com/api" + path + "?wait=true":                "",
		"https://discord.com/api" + path + "?thread_id=456":            "456",
		"https://discord.com/api" + path + "/?wait=true&thread_id=456": "456",
	} {
		got, err := news.ReadWebhook(typed)
		if want := (news.Webhook{ID: "123", Token: "Sec-ret_9", Thread: thread}); got != want || err != nil {
			t.Errorf("%q: %#v, %v", typed, got, err)
		}
		if said := fmt.Sprintf("%v %+v", got, news.Channel{Webhook: got}); strings.Contains(said, "Sec-ret") {
			t.Errorf("it prints as %s", said)
		}
	}
}

func TestAnyOtherAddressIsRefusedAndNotRepeated(t *testing.T) {
	const discord = "https://discord.com/api"
	for _, typed := range []string{
		" ", "Sec-ret_9", "https://discord.com/channels/1/2", "https://discord.gg/Sec-ret_9", discord + "/webhooks/123",
		"http://discord.com/api" + path, "https://example.org/api" + path, "https://discord.com.example.org/api" + path,
		"https://notdiscord.com/api" + path, "https://discord.com@example.org/api" + path, "https://discord.com:8443/api" + path,
		"https://example.org/" + discord + path, discord + path + "\n" + discord + path,
		discord + "/webhooks/../Sec-ret_9", discord + "/webhooks/123/..", discord + "/webhooks/abc/Sec-ret_9",
		discord + path + "/../../users", discord + path + "%2F..", discord + path + `\x`, discord + path + "/slack", discord + path + "#x",
		discord + path + "?thread_id=x", discord + path + "?thread_id=", discord + path + strings.Repeat("a", 200),
	} {
		got, err := news.ReadWebhook(typed)
		if !refusal.Malformed.Is(err) || got != (news.Webhook{}) || strings.Contains(err.Error(), "Sec-ret") {
			t.Errorf("%q: %#v, %v", typed, got, err)
		}
	}
}

func FuzzReadWebhook(f *testing.F) {
	for _, rest := range []string{"", "?thread_id=7", "/../..", "?thread_id=%2f"} {
		f.Add("https://discord.com/api" + path + rest)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		w, _ := news.ReadWebhook(typed)
		if kept := w.ID + w.Token + w.Thread; url.PathEscape(kept) != kept || strings.ContainsAny(kept, ".&=") {
			t.Errorf("%q could change where a post goes", kept)
		}
	})
}
