package main

import (
	"log/slog"
	"os"

	"bunco/internal/server"
)

// internet is the flags for a site that stays online.
type internet struct {
	PublicURL string `env:"BUNCO_PUBLIC_URL" placeholder:"URL" help:"The site's address, for links, QR codes and e-mail."`
	SMTP      string `env:"BUNCO_SMTP" placeholder:"URL" help:"The mail server, as smtp://USER:PASSWORD@HOST:PORT or smtps://…. Without one, no e-mail is sent."`
	MailFrom  string `env:"BUNCO_MAIL_FROM" placeholder:"ADDRESS" help:"Who e-mail comes from."`
}

// config returns what these flags say of the server.
func (c internet) config() server.Config {
	return server.Config{
		PublicURL: c.PublicURL, SMTP: c.SMTP, MailFrom: c.MailFrom,
		Log: slog.New(slog.NewTextHandler(os.Stderr, nil)),
	}
}
