package discord

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"bunco/internal/event/news"
)

const (
	postTimeout = 10 * time.Second
	maxAnswer   = 64 << 10
	maxWait     = 24 * time.Hour

	suppressEmbeds  = 1 << 2 // a message's flag
	codeNeedsThread = 220001
)

// A Client executes webhooks at one address, which only whoever runs the server can choose.
type Client struct {
	api *url.URL
	// A transport follows no redirects, and unlike an http.Client's, its errors do not quote the address.
	transport http.RoundTripper
}

var apiSuffix = regexp.MustCompile(`(/api(/v\d+)?)?/*$`)

// NewClient takes Discord's address, or a stand-in's, with or without /api.
func NewClient(address string) (*Client, error) {
	u, err := url.Parse(apiSuffix.ReplaceAllString(strings.TrimSpace(address), ""))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || u.RawQuery != "" || strings.Contains(u.Path, "/webhooks") {
		return nil, errors.New("--discord-url must be like https://discord.com: each host gives their own webhook on the site")
	}
	// The version is named because the default one is old, and counts retry_after in milliseconds.
	u.Path += "/api/v10"
	return &Client{api: u, transport: &http.Transport{Proxy: http.ProxyFromEnvironment, IdleConnTimeout: time.Minute, ForceAttemptHTTP2: true}}, nil
}

type message struct {
	Content         string `json:"content"`
	Flags           int    `json:"flags"`
	AllowedMentions struct {
		Parse []string `json:"parse"` // left empty, so nobody is pinged
	} `json:"allowed_mentions"`
}

// An answer is what Discord said to a post. It keeps no text, which might repeat the token.
type answer struct {
	status int
	code   int           // Discord's own, for an error
	wait   time.Duration // before this webhook's next post
	global bool          // the wait is for every webhook
}

func (c *Client) post(ctx context.Context, to news.Webhook, content string) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, postTimeout)
	defer cancel()
	body, err := json.Marshal(message{Content: content, Flags: suppressEmbeds})
	if err != nil {
		return answer{}, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.api.String(), bytes.NewReader(body))
	if err != nil {
		return answer{}, err
	}
	query := url.Values{"wait": {"true"}} // or Discord answers before it has saved the message
	if to.Thread != "" {
		query.Set("thread_id", to.Thread)
	}
	req.URL = c.api.JoinPath("webhooks", to.ID, to.Token)
	req.URL.RawQuery = query.Encode()
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("User-Agent", "DiscordBot (bunco, 1)")
	res, err := c.transport.RoundTrip(req)
	if err != nil { // an answer that is not HTTP is quoted, and may be an echo
		return answer{}, errors.New(strings.ReplaceAll(err.Error(), to.Token, "…"))
	}
	defer res.Body.Close()
	return readAnswer(res), nil
}

func readAnswer(res *http.Response) answer {
	var body struct {
		Code       int     `json:"code"`
		RetryAfter float64 `json:"retry_after"`
		Global     bool    `json:"global"`
	}
	_ = json.UnmarshalRead(io.LimitReader(res.Body, maxAnswer), &body) // a proxy's answer has only its status and headers
	header := func(name string) float64 {
		seconds, _ := strconv.ParseFloat(res.Header.Get(name), 64)
		return seconds
	}
	var seconds float64
	switch {
	case res.StatusCode == http.StatusTooManyRequests:
		seconds = max(body.RetryAfter, header("Retry-After"))
	case res.Header.Get("X-Ratelimit-Remaining") == "0":
		seconds = header("X-Ratelimit-Reset-After")
	}
	a := answer{status: res.StatusCode, code: body.Code, global: body.Global}
	if seconds > 0 {
		a.wait = time.Duration(min(seconds, maxWait.Seconds()) * float64(time.Second))
	}
	return a
}

// trouble is empty if the post arrived.
func (a answer) trouble() news.Trouble {
	switch {
	case a.status/100 == 2:
		return ""
	case a.status == http.StatusNotFound, a.status == http.StatusUnauthorized, a.status == http.StatusForbidden:
		return news.Gone
	case a.code == codeNeedsThread:
		return news.NeedsThread
	case a.status == http.StatusBadRequest:
		return news.Refused
	}
	return news.Unreachable
}
