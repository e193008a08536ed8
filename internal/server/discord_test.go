package server_test

import (
	"net/http"
	"testing"

	"bunco/test/discordtest"
)

const webhook, webhookToken = discordtest.Webhook, discordtest.Token

// busyDiscord asks for a long wait, so that no post changes an event while a test is looking at it.
func busyDiscord(t *testing.T) string {
	standIn := discordtest.Start(t)
	standIn.Answer(http.StatusTooManyRequests, `{"retry_after":86400,"global":true}`)
	return standIn.URL
}
