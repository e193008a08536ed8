package e2e

import (
	"net/http"
	"strings"
	"testing"

	"bunco/test/discordtest"
)

func TestAHostConnectsDiscordAndIsToldWhenItStops(t *testing.T) {
	t.Parallel()
	const box = "Paste the webhook’s address here"
	standIn := discordtest.Start(t)
	s := newSite(t, func(s *site) { s.config.DiscordURL = standIn.URL })
	e := s.create(fields{"title": "Friday", "preset": "forum", "dice": "typed", "players": []string{"Ann", "Bea", "Cy", "Di"}})
	host, laptop := s.phone("the host").open(e.hostLink()), s.laptop("her laptop").open(e.hostLink())
	host.goTo("Post to Discord")
	host.fill(box, "https://discord.com/channels/1/2")
	host.tap("Start posting")
	host.see("That is not a Discord webhook’s address")
	host.inspect("discord")
	host.fill(box, " "+discordtest.Webhook+" ")
	host.tap("Start posting")
	standIn.Await(t, "This is a test")
	host.see("It’s working")
	host.inspect("discord-on")
	if html := evaluate[string](host, "document.documentElement.outerHTML"); strings.Contains(html, discordtest.Token) {
		t.Errorf("the page holds the token: %s", html)
	}

	standIn.Answer(http.StatusNotFound, `{"code":10015}`)
	host.tap("Send another test message")
	host.see("Posting to Discord has stopped")
	if left := host.value(box); left != "" {
		t.Errorf("the box holds %q", left)
	}
	laptop.see("Posting to Discord has stopped")
	laptop.inspect("discord-stopped")
	laptop.tap("Look into it")
	laptop.see("Carry on without Discord")
	laptop.inspect("discord-again")
	standIn.Mend()
	laptop.fill(box, discordtest.Webhook+"2")
	laptop.tap("Start posting")
	host.see("It’s working")
	host.tap("Stop posting")
	host.tap("Yes, stop posting")
	laptop.see("Start posting")
	laptop.seeNo("has stopped")
}
