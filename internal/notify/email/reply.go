package email

import (
	"errors"
	"regexp"

	gomail "github.com/wneessen/go-mail"

	"bunco/internal/event/guests"
)

// permanentError is a refusal that trying again will not change.
type permanentError struct {
	cause guests.UnsentCause
	text  string
}

func (u permanentError) Error() string { return u.text }

// causeOf blames the mail server for any error that is not permanent.
func causeOf(err error) guests.UnsentCause {
	if u, ok := errors.AsType[permanentError](err); ok {
		return u.cause
	}
	return guests.MailServerFailed
}

// explain classifies a failed send. It removes the address from the error, which will be logged.
func explain(err error, to string) error {
	text := regexp.MustCompile("(?i)"+regexp.QuoteMeta(to)).ReplaceAllString(err.Error(), "the address")
	if sendErr, ok := errors.AsType[*gomail.SendError](err); ok {
		if cause := replyIn(sendErr, text).cause(); !cause.Pending() {
			return permanentError{cause, text}
		}
	}
	return errors.New(text)
}

// A reply is a mail server's refusal.
type reply struct {
	stage  gomail.SendErrReason
	code   int
	status string // the enhanced status code (RFC 3463), if there is one
	text   string
}

// go-mail gives the enhanced code only if the server advertises them, and may find one in an IP address.
// It follows the reply's code, or in qmail's replies ends them as (#5.1.1).
var replyPattern = regexp.MustCompile(`^[^:]*: \d{3} "?(?:#?([45]\.\d{1,3}\.\d{1,3})\b|.*?\(#([45]\.\d{1,3}\.\d{1,3})\))`)

// afterReply is what go-mail adds to the server's words.
var afterReply = regexp.MustCompile(`, affected (recipient|message).*`)

func replyIn(sendErr *gomail.SendError, text string) reply {
	r := reply{stage: sendErr.Reason, code: sendErr.ErrorCode(), text: afterReply.ReplaceAllString(text, "")}
	if found := replyPattern.FindStringSubmatch(text); found != nil {
		r.status = found[1] + found[2]
	}
	return r
}

// Many servers check the sender, the login and their quotas only once they have a recipient.
// Without a specific enhanced code, only the reply's text shows that.
var (
	aboutUs      = regexp.MustCompile(`(?i)relay|rcpthosts|auth|log ?in|sender|from address|\b(helo|ehlo|spf|dkim|dmarc|dns|ip|rbl|rate)\b|tls|quota|limit|too many|block|blacklist|spam|denied|policy|verified`)
	aboutContent = regexp.MustCompile(`(?i)\b(spam|virus|content)\b`)
	aboutListing = regexp.MustCompile(`(?i)\b(ip|listed|blacklist|blocklist|reputation)\b`)
)

// cause blames the recipient or the message only when the reply says so.
// Otherwise the mail is retried, and the guest is told that it is delayed.
func (r reply) cause() guests.UnsentCause {
	atRecipient, afterText := r.stage == gomail.ErrSMTPRcptTo, r.stage == gomail.ErrSMTPDataClose
	if r.code < 500 || !atRecipient && !afterText && r.stage != gomail.ErrSMTPData {
		return guests.MailServerFailed
	}
	switch r.status {
	case "5.1.1", "5.1.2", "5.1.3", "5.1.4", "5.1.6", "5.1.10", "5.6.7":
		return guests.AddressRefused
	case "5.2.1", "5.2.2", "5.2.4":
		if atRecipient { // later on, the full or disabled mailbox may be the sender's
			return guests.AddressRefused
		}
		return guests.MailServerFailed
	case "5.2.3", "5.3.4", "5.6.0", "5.6.1", "5.6.2", "5.6.3", "5.6.5", "5.6.9":
		return guests.MessageRefused
	case "", "5.0.0", "5.1.0", "5.2.0", "5.3.0", "5.5.0", "5.5.2", "5.5.4":
		// These do not say whose address or argument is wrong.
	default:
		return guests.MailServerFailed
	}
	switch {
	case atRecipient && r.namesAMailbox() && !aboutUs.MatchString(r.text):
		return guests.AddressRefused
	case afterText && (r.code == 552 && !aboutUs.MatchString(r.text) || aboutContent.MatchString(r.text) && !aboutListing.MatchString(r.text)):
		return guests.MessageRefused
	}
	return guests.MailServerFailed
}

// namesAMailbox leaves out 552, which RFC 5321 says to take as 452 for a recipient.
func (r reply) namesAMailbox() bool {
	return r.code == 501 || r.code == 550 || r.code == 551 || r.code == 553 || r.code == 556
}
