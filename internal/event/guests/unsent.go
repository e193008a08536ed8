package guests

// Unsent is the latest mail to a guest, if it did not go. The zero value means that nothing failed.
type Unsent struct {
	Subject string      `json:"subject"`
	Cause   UnsentCause `json:"cause"`
}

// An UnsentCause is why a mail did not go.
type UnsentCause string

// The causes. After the first two the mail is still to be sent, and after the rest it is dropped.
const (
	MailServerFailed UnsentCause = "mail-server"
	ServerLimit      UnsentCause = "server-limit"
	AddressRefused   UnsentCause = "address-refused"
	MessageRefused   UnsentCause = "message-refused"
	AddressLimit     UnsentCause = "address-limit"
	Expired          UnsentCause = "expired" // it waited too long, or until it was no longer true
)

// Pending reports whether the mail will be tried again.
func (c UnsentCause) Pending() bool { return c == MailServerFailed || c == ServerLimit }

// MailFailed reports whether the latest mail did not go.
func (c Contact) MailFailed() bool { return c.Unsent != Unsent{} }

// GetsMail reports whether the address is confirmed, and mail is going to it.
func (c Contact) GetsMail() bool { return c.Mail == Subscribed && !c.MailFailed() }
