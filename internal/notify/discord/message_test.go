package discord

import (
	"strings"
	"testing"
	"time"

	"bunco/internal/event/news"
)

func TestPeoplesTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"Mary-Jo O’Neil (Mo): 3 wins!":  "Mary-Jo O’Neil (Mo): 3 wins!",
		"**a** _b_ ~~c~~ ||d|| `e` \\*": "\\*\\*a\\*\\* \\_b\\_ \\~\\~c\\~\\~ \\|\\|d\\|\\| \\`e\\` \\\\\\*",
		"[win](https://example.org)":    `\[win\](https:\/\/example.org)`,
		"@everyone <@123> <#4> <t:1:R>": `\@everyone \<\@123\> \<\#4\> \<t\:1\:R\>`,
		":smile: :+1: discord.gg/x":     `\:smile: \:+1: discord.gg\/x`,
		"a\n# big\n> quoted\n-# small":  `a \# big \> quoted -\# small`,
	} {
		if got := markdown(news.Line{Text: text}); got != want {
			t.Errorf("%q became %s", text, got)
		}
	}
}

func TestTheLongestLineFitsAMessage(t *testing.T) {
	for _, letter := range []string{"*", "🎲", "a"} {
		line := news.Line{Text: strings.Repeat(letter, 5000), Heading: true, Deadline: time.Unix(1<<33, 0)}
		content, taken := compose([]news.Line{line})
		if taken != 1 || length(content) > maxMessage || !strings.HasSuffix(content, letter+"…** Until <t:8589934592:f>.") {
			t.Errorf("%d lines in %d characters: %s", taken, length(content), content)
		}
	}
}

func TestAMessageIsFilledToTheLastCharacter(t *testing.T) {
	for last, want := range map[int]int{198: 3, 199: 2} {
		long := news.Line{Text: strings.Repeat("🎲", 450)}
		if _, taken := compose([]news.Line{long, long, {Text: strings.Repeat("a", last)}}); taken != want {
			t.Errorf("with a last line of %d it took %d", last, taken)
		}
	}
}

func TestTheServersAddressMayEndAnyWay(t *testing.T) {
	for _, end := range []string{"", "/", "/api", "/api/", "/api/v10", "/api/v9/"} {
		if c, err := NewClient("http://127.0.0.1:1" + end); err != nil || c.api.String() != "http://127.0.0.1:1/api/v10" {
			t.Errorf("%q: %v, %v", end, c, err)
		}
	}
	for _, bad := range []string{"127.0.0.1:1", "ftp://127.0.0.1:1", "http://", "http://127.0.0.1:1/api/webhooks/1/secret"} {
		if _, err := NewClient(bad); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: %v", bad, err)
		}
	}
}
