package server

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"strings"

	"bunco/internal/notify/discord"
	"bunco/internal/notify/email"
	"bunco/internal/server/limit"
)

// Config is how to run. It needs a log, somewhere to listen and somewhere for the data.
type Config struct {
	Addr           string
	HTTPS          HTTPS // with a domain, Addr speaks HTTPS
	DataDir        string
	Database       string   // a PostgreSQL URL, in place of the data folder
	PublicURL      string   // the site's address in links, QR codes and mail
	TrustedProxies []string // addresses or ranges
	HostPassword   string
	MetricsAddr    string
	SMTP, MailFrom string
	SMTPCert       string // a PEM file to trust for the mail server
	DiscordURL     string // where events post their news; with none, they cannot
	Upkeep         Upkeep
	Log            *slog.Logger
	Limits         *limit.Set
}

// configure checks what it can before anything is opened.
func (s *Server) configure(c Config) (err error) {
	if s.public, err = ParsePublicURL(c.PublicURL); err != nil {
		return err
	}
	if c.HTTPS.Domain != "" {
		if s.certificates, err = newCertificates(c.HTTPS, c.Log); err != nil {
			return err
		}
		if s.public == nil {
			s.public = &url.URL{Scheme: "https", Host: s.certificates.domain}
		}
		if s.public.Scheme != "https" || s.public.Hostname() != s.certificates.domain {
			return fmt.Errorf("with --domain, the public URL can only add a port to https://%s, so it cannot be %s", s.certificates.domain, s.public)
		}
	}
	if s.proxies, err = parseProxies(c.TrustedProxies); err != nil {
		return err
	}
	if err := c.Upkeep.check(c); err != nil {
		return err
	}
	if c.HostPassword != "" {
		if strings.TrimSpace(c.HostPassword) == "" {
			return errors.New("the host password is only spaces: choose another, or leave --host-password out")
		}
		s.limits.Password = limit.NewPassword(c.HostPassword)
	}
	if c.DiscordURL != "" {
		client, err := discord.NewClient(c.DiscordURL)
		if err != nil {
			return err
		}
		s.newsSender, s.flagged = &discord.Sender{Client: client, Log: c.Log}, make(chan struct{}, 1)
	}
	switch {
	case c.HTTPS.Email != "" && c.HTTPS.Domain == "":
		return errors.New("--acme-email is for a certificate: give --domain too, or leave it out")
	case c.MailFrom != "" && c.SMTP == "":
		return errors.New("--mail-from needs a mail server: give --smtp too, or leave it out")
	case c.SMTPCert != "" && c.SMTP == "":
		return errors.New("--smtp-cert is for a mail server: give --smtp too, or leave it out")
	case c.SMTP == "":
		return nil
	}
	if s.public == nil {
		return errors.New("mail needs the site's address for its links: give --public-url or --domain too")
	}
	sender, err := newSMTP(c)
	s.mailSender, s.posted = &email.Sender{SMTP: sender, Site: s.public.String(), Log: c.Log}, make(chan struct{}, 1)
	return err
}

func newSMTP(c Config) (*email.SMTP, error) {
	sender, err := email.NewSMTP(c.SMTP, c.MailFrom)
	if err != nil || c.SMTPCert == "" {
		return sender, err
	}
	file, err := os.ReadFile(c.SMTPCert)
	if err == nil {
		err = sender.Trust(file)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the file in --smtp-cert: %w", err)
	}
	return sender, nil
}

// ParsePublicURL returns an address as a browser writes it in Origin, or nil for none.
func ParsePublicURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	u, err := url.Parse(strings.ToLower(strings.TrimSuffix(text, "/")))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.String() != u.Scheme+"://"+u.Host {
		return nil, fmt.Errorf("the public URL must be like https://bunco.example.org, with no path, not %q", text)
	}
	u.Host = strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	return u, nil
}
