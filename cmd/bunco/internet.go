package main

import (
	"log/slog"
	"os"

	"github.com/mattn/go-isatty"

	"bunco/internal/server"
)

// onlineFlags is the flags for a site that stays online.
type onlineFlags struct {
	Domain        string `placeholder:"NAME" help:"Serve HTTPS for this name, with a certificate that Bunco gets and renews. Using it accepts the certificate authority's terms."`
	HTTPAddr      string `name:"http-addr" default:":80" placeholder:"HOST:PORT" help:"With --domain, where to answer the authority's challenge and redirect to HTTPS. By default, port 80."`
	ACMEDirectory string `name:"acme-directory" default:"https://acme-v02.api.letsencrypt.org/directory" placeholder:"URL" help:"With --domain, the certificate authority. By default, Let's Encrypt."`
	ACMEEmail     string `name:"acme-email" placeholder:"ADDRESS" help:"With --domain, where the authority can write to you."`

	PublicURL      string   `placeholder:"URL" help:"The site's address, for links, QR codes and e-mail."`
	TrustedProxies []string `placeholder:"ADDRESS" help:"The proxies whose X-Forwarded headers to believe, as addresses or ranges like 10.0.0.0/8."`
	HostPassword   string   `placeholder:"PASSWORD" help:"A password for creating events. Guests never need it."`

	SMTP     string `placeholder:"URL" help:"The mail server, as smtp://USER:PASSWORD@HOST:PORT or smtps://…. Without one, no e-mail is sent."`
	SMTPCert string `name:"smtp-cert" placeholder:"FILE" help:"For a mail server with a self-signed certificate: that certificate, or its authority's, as PEM."`
	MailFrom string `placeholder:"ADDRESS" help:"Who e-mail comes from."`

	DiscordURL string `name:"discord-url" default:"https://discord.com" placeholder:"URL" help:"Where events post their news. By default, Discord. Empty turns it off."`

	MetricsAddr string `placeholder:"HOST:PORT" help:"Where to serve /metrics for Prometheus. It has no password, so keep it private."`
	LogFormat   string `enum:"text,json" default:"text" help:"The log's format: text or json."`
	LogLevel    string `enum:"auto,debug,info,warn,error" default:"auto" help:"The least that is logged: debug, info, warn or error. The default, auto, is warn in a terminal and info elsewhere."`
}

// config returns what these flags say of the server.
func (c onlineFlags) config() server.Config {
	return server.Config{
		HTTPS:     server.HTTPS{Domain: c.Domain, RedirectAddr: c.HTTPAddr, Directory: c.ACMEDirectory, Email: c.ACMEEmail},
		PublicURL: c.PublicURL, TrustedProxies: c.TrustedProxies, HostPassword: c.HostPassword,
		SMTP: c.SMTP, SMTPCert: c.SMTPCert, MailFrom: c.MailFrom, DiscordURL: c.DiscordURL, MetricsAddr: c.MetricsAddr, Log: c.startLog(),
	}
}

func (c onlineFlags) startLog() *slog.Logger {
	level, named := map[string]slog.Level{"debug": slog.LevelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "error": slog.LevelError}[c.LogLevel]
	if !named && c.LogFormat == "text" && isatty.IsTerminal(os.Stderr.Fd()) {
		level = slog.LevelWarn // a host at a laptop has the startup banner instead
	}
	options := &slog.HandlerOptions{Level: level}
	log := slog.New(slog.NewTextHandler(os.Stderr, options))
	if c.LogFormat == "json" {
		log = slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	slog.SetDefault(log) // so that a library's lines have the same format
	return log
}
