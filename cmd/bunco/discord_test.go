package main

import (
	"bytes"
	"net/http"
	"strings"
	"testing"

	"bunco/test/discordtest"
)

func TestNewsThatWasHangingIsPostedAfterAKill(t *testing.T) {
	t.Parallel()
	standIn, dir := discordtest.Start(t), t.TempDir()
	var log bytes.Buffer
	up := func() running {
		cmd := serve(t, "--addr", "127.0.0.1:0", "--data", dir, "--log-level", "debug")
		cmd.Env, cmd.Stderr = append(cmd.Env, "BUNCO_DISCORD_URL="+standIn.URL+"/api/"), &log
		url, _ := start(t, cmd)
		return running{cmd, url}
	}
	server := up()
	c := newCrowd(t, 1, server.url)
	standIn.Hang()
	c.ask(0, c.event.HostToken, http.MethodPost, "/actions", "connect", `{"type":"set-discord","url":"`+discordtest.Webhook+`"}`)
	standIn.Await(t, "This is a test")
	c.insist(0, "bell", c.event.HostToken, `{"type":"bell"}`)
	server.kill()

	standIn.Mend()
	server = up()
	c.use(server.url)
	post := standIn.Await(t, "The bell has rung")
	mustSay(t, post.Content, "This is a test", "is over")
	if !strings.HasPrefix(post.Address, "/api/v10/webhooks/123/"+discordtest.Token+"?") {
		t.Errorf("it went to %s", post.Address)
	}
	mustNotSay(t, string(c.record()), discordtest.Token)
	c.ask(0, c.event.HostToken, http.MethodPost, "/actions", "stop", `{"type":"set-discord","url":""}`)
	server.kill()
	mustSay(t, log.String(), "started")
	mustNotSay(t, log.String(), discordtest.Token)
	for name, content := range contents(t, dir) { // with the receipts for both requests
		if strings.Contains(content, discordtest.Token) {
			t.Errorf("the token is still in %s", name)
		}
	}
}
