package email_test

import (
	"bufio"
	"fmt"
	"net"
	"strings"
	"testing"

	"bunco/internal/event/guests"
	"bunco/internal/notify/email"
)

func sender(t *testing.T, url string) *email.SMTP {
	t.Helper()
	s, err := email.NewSMTP(url, "Bunco <bunco@mail.example>")
	must(t, err)
	return s
}

func TestOnlyAReplyThatBlamesTheRecipientOrTheMessageDropsAMail(t *testing.T) {
	server := newMailServer(t)
	for want, replies := range map[guests.UnsentCause][]string{
		guests.AddressRefused: {
			"RCPT 550 5.1.1 <%s>: Recipient address rejected: User unknown in relay recipient table",
			"RCPT 550 5.1.1 No such account.\nPlease check it.",
			"RCPT 501 5.1.3 Bad recipient address syntax",
			"RCPT 501 <%s>: malformed address",
			"RCPT 501 5.5.4 Invalid Address",
			"RCPT 550 <%s>: no such user here",
			"RCPT 550 No such user at 5.7.1.9",
			"RCPT 550 #5.1.0 Address rejected",
			"RCPT 550 5.5.0 Mailbox unavailable",
			"RCPT 553 Mailbox name not allowed",
			"RCPT 552 5.2.2 Over quota",
			"RCPT 556 5.1.10 The domain takes no mail",
			"RCPT 554 no mailbox here (#5.1.1)",
			"DATA 550 5.1.1 Unknown recipient",
		},
		guests.MessageRefused: {
			"DATA 552 5.3.4 Too big",
			"DATA 554 5.6.0 Malformed message",
			"DATA 552 Too much mail data",
			"DATA 550 This looks like spam",
		},
		guests.MailServerFailed: {
			"HELO 550 5.1.1 Go away",
			"AUTH 535 5.7.8 Bad credentials",
			"AUTH 550 5.2.1 Account disabled",
			"MAIL 550 5.1.1 No such user",
			"MAIL 501 5.1.3 Bad address syntax",
			"MAIL 552 5.3.4 Too big",
			"RCPT 450 4.1.1 Try later",
			"RCPT 450 5.1.1 Try later",
			"RCPT 550 4.2.2 Full for now",
			"RCPT 554 5.7.1 <%s>: Relay access denied",
			"RCPT 550 5.7.1 No",
			"RCPT 550 5.4.5 No more today",
			"RCPT 553 5.1.8 Domain not found",
			"RCPT 550 5.1.0 <bunco@mail.example>: Sender address rejected: User unknown",
			"RCPT 504 5.5.2 Helo command rejected",
			"RCPT 530 Authentication required",
			"RCPT 550 relay not permitted",
			"RCPT 553 sorry, not one of my domains (#5.7.1)",
			"RCPT 552 No room",
			"RCPT 554 Transaction failed",
			"DATA 550 5.4.5 Daily sending quota exceeded",
			"DATA 552 Sending quota exceeded",
			"DATA 554 5.2.0 SendAsDenied",
			"DATA 554 Message rejected: Email address is not verified",
			"DATA 554 5.2.2 Mailbox full",
			"DATA 554 Your IP is listed at spamhaus.org",
			"DATA 554 Your IP has sent spam",
			"DATA 451 4.3.0 Try later",
		},
	} {
		for _, reply := range replies {
			server.refuse(reply[:4], reply[5:])
			// The address has a word that would blame the operator.
			err := sender(t, server.url()).SendTo(t.Context(), "relay@example.org", site)
			if err == nil || email.CauseOf(err) != want || strings.Contains(err.Error(), "relay@") {
				t.Errorf("%s: got %s (%v), want %s and no address", reply, email.CauseOf(err), err, want)
			}
		}
	}
}

// plainServer greets one caller, advertises nothing, and says yes to all but one command.
// The channel is closed when the caller hangs up.
func plainServer(t *testing.T, greeting, command, reply string) (url string, hungUp <-chan struct{}) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	done := make(chan struct{})
	go func() {
		defer close(done)
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		fmt.Fprint(conn, greeting+"\r\n")
		for lines := bufio.NewScanner(conn); lines.Scan(); {
			if strings.HasPrefix(lines.Text(), command) {
				fmt.Fprint(conn, reply+"\r\n")
			} else {
				fmt.Fprint(conn, "250 OK\r\n")
			}
		}
	}()
	return "smtp://" + listener.Addr().String(), done
}

func TestAnEnhancedCodeCountsThoughTheServerAdvertisesNone(t *testing.T) {
	for _, c := range []struct {
		greeting, command, reply string
		want                     guests.UnsentCause
	}{
		{"220 Hello", "RCPT", "550 5.7.1 No", guests.MailServerFailed},
		{"220 Hello", "RCPT", "554 5.1.1 No", guests.AddressRefused},
		{"220 Hello", "DATA", "550 5.4.5 No", guests.MailServerFailed},
		{"220 Hello", "DATA", "554 5.1.1 No", guests.AddressRefused},
		{"550 5.1.1 No", "QUIT", "221 Bye", guests.MailServerFailed},
	} {
		url, _ := plainServer(t, c.greeting, c.command, c.reply)
		if err := sender(t, url).SendTo(t.Context(), "ann@example.org", site); err == nil || email.CauseOf(err) != c.want {
			t.Errorf("%+v: got %s (%v)", c, email.CauseOf(err), err)
		}
	}
}
