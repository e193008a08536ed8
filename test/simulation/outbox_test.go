package simulation

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"bunco/internal/event/access"
	"bunco/internal/notify/discord"
	"bunco/internal/notify/email"
	"bunco/internal/store"
	"bunco/test/discordtest"
)

// channel stands for Discord where a mail has its address.
const channel = "the channel"

// A postOffice is a mail server and a stand-in for Discord, and knows what each should be sent.
// It must be started outside the pretend clock's bubble.
type postOffice struct {
	smtp    *email.SMTP
	discord *discordtest.Server
	down    atomic.Bool
	inbox   chan parcel

	owed    []parcel // for what was saved, and has not arrived
	allowed []parcel // that may arrive, or arrive again after a failure
	proofs  map[string]access.Token
}

// A parcel is a mail or a post. One that is expected has only some of its words.
type parcel struct{ kind, to, text string }

func (p parcel) answers(want parcel) bool {
	return p.to == want.to && strings.Contains(p.text, want.text)
}

func newPostOffice(t *testing.T) *postOffice {
	o := &postOffice{discord: discordtest.Start(t), inbox: make(chan parcel, 1000), proofs: map[string]access.Token{}}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err == nil {
		o.smtp, err = email.NewSMTP("smtp://"+listener.Addr().String(), "bunco@bunco.example")
	}
	if err != nil {
		t.Fatal(err)
	}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &mailSession{office: o}, nil }))
	go func() { _ = server.Serve(listener) }() // until it is closed
	t.Cleanup(func() { _ = listener.Close() })
	return o
}

type mailSession struct {
	office *postOffice
	to     string
}

func (*mailSession) Reset()                               {}
func (*mailSession) Logout() error                        { return nil }
func (*mailSession) Mail(string, *smtp.MailOptions) error { return nil }

func (s *mailSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	if s.to = to; s.office.down.Load() {
		return &smtp.SMTPError{Code: 451, Message: "try later"}
	}
	return nil
}

func (s *mailSession) Data(r io.Reader) error {
	m, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(m.Body))
	s.office.inbox <- parcel{to: s.to, text: m.Header.Get("Subject") + "\n" + string(body)}
	return err
}

func (o *postOffice) allow(to, words string) {
	o.allowed = append(o.allowed, parcel{to: to, text: words})
}

func (o *postOffice) owe(kind, to, words string) {
	o.allow(to, words)
	o.owed = append(o.owed, parcel{kind, to, words})
}

var confirmLink = regexp.MustCompile(`/([^/]+)/confirm`)

// collect wants nothing to have come but what is allowed.
func (l *league) collect() {
	l.Helper()
	o := l.post
	for len(o.discord.Posts) > 0 {
		if post := <-o.discord.Posts; !o.down.Load() {
			o.inbox <- parcel{to: channel, text: post.Content}
		}
	}
	for len(o.inbox) > 0 {
		got := <-o.inbox
		if !slices.ContainsFunc(o.allowed, got.answers) {
			l.Fatalf("nothing that was saved accounts for this, to %s:\n%s", got.to, got.text)
		}
		if link := confirmLink.FindStringSubmatch(got.text); link != nil {
			o.proofs[got.to] = access.Token(link[1])
		}
		o.owed = slices.DeleteFunc(o.owed, func(want parcel) bool {
			if got.answers(want) {
				l.seen["arrived: "+want.kind]++
			}
			return got.answers(want)
		})
	}
}

// carryPost runs the real senders for a while. They take turns, so that the seed decides who meets a fault.
func (l *league) carryPost() {
	l.Helper()
	o, log := l.post, slog.New(slog.DiscardHandler)
	if o.down.Store(l.oneIn(5)); o.down.Load() {
		l.seen["outbox: outage"]++
		o.discord.Answer(http.StatusBadGateway, "")
	}
	defer o.discord.Mend()
	if l.oneIn(4) {
		l.claimAndDie()
	}
	client, err := discord.NewClient(o.discord.URL)
	l.must(err)
	for _, run := range []func(context.Context, <-chan struct{}){
		(&email.Sender{Store: l.db, Events: l.service, SMTP: o.smtp, Site: "https://bunco.example", Log: log}).Run,
		(&discord.Sender{Store: l.db, Events: l.service, Client: client, Log: log}).Run,
	} {
		ctx, stop := context.WithCancel(l.Context())
		var sending sync.WaitGroup
		sending.Go(func() { run(ctx, nil) })
		l.pass(3*time.Second + l.upTo(time.Second))
		stop()
		sending.Wait()
	}
	l.collect()
}

// claimAndDie is a sender that is killed between taking its letters and sending them.
func (l *league) claimAndDie() {
	ctx, until := l.Context(), l.now().Add(2*time.Minute)
	if to, _, err := l.db.NextLetter(ctx); !errors.Is(err, store.ErrNotFound) {
		letters, _, errRead := l.db.Letters(ctx, to, l.now())
		_, errClaim := l.db.ClaimLetters(ctx, to, letters, until)
		l.must(errors.Join(err, errRead, errClaim))
		l.seen["outbox: dead sender of mail"]++
	}
	channels, err := l.db.NextNews(ctx, 1)
	l.must(err)
	for _, letter := range channels {
		_, err := l.db.HoldNews(ctx, &letter, until)
		l.must(err)
		l.seen["outbox: dead sender of news"]++
	}
}

// deliverAll wants all that is owed to arrive, given time.
func (l *league) deliverAll() {
	l.Helper()
	for tries := 0; len(l.post.owed) > 0; tries++ {
		if tries == 50 {
			l.Fatalf("these were lost: %+v", l.post.owed)
		}
		l.pass(time.Duration(tries) * time.Minute)
		l.carryPost()
	}
}
