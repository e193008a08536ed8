package server_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"bunco/internal/server"
)

func TestABadSettingIsNamedAndChangesNothing(t *testing.T) {
	taken := hangsUp(t)
	for _, c := range []struct {
		says   string
		change func(*server.Config)
	}{
		{"no https:// or port", func(c *server.Config) { c.HTTPS.Domain = publicURL }},
		{"no https:// or port", func(c *server.Config) { c.HTTPS.Domain = publicHost + ":8443" }},
		{`not "127.0.0.1"`, func(c *server.Config) { c.HTTPS.Domain = "127.0.0.1" }},
		{`not "localhost"`, func(c *server.Config) { c.HTTPS.Domain = "localhost" }},
		{"ACME directory", func(c *server.Config) { c.HTTPS.Directory = "http://" + taken }},
		{"ACME contact", func(c *server.Config) { c.HTTPS.Email = "me" }},
		{"can only add a port", func(c *server.Config) { c.PublicURL = "https://other.test" }},
		{"can only add a port", func(c *server.Config) { c.PublicURL = "http://" + publicHost }},
		{"no path", func(c *server.Config) { c.PublicURL = publicURL + "/bunco" }},
		{`not "nginx"`, func(c *server.Config) { c.TrustedProxies = []string{"::1", "nginx"} }},
		{"only spaces", func(c *server.Config) { c.HostPassword = " " }},
		{"give --domain too", func(c *server.Config) { c.HTTPS.Domain, c.HTTPS.Email = "", "me@example.org" }},
		{"give --smtp too", func(c *server.Config) { c.MailFrom = "bunco@example.org" }},
		{"give --smtp too", func(c *server.Config) { c.SMTPCert = "relay.pem" }},
		{"--smtp-cert: open", func(c *server.Config) {
			c.SMTP, c.MailFrom, c.SMTPCert = "smtp://"+taken, "a@example.org", "missing.pem"
		}},
		{"no certificate", func(c *server.Config) { c.SMTP, c.MailFrom, c.SMTPCert = "smtp://"+taken, "a@example.org", "config.go" }},
		{"--http-addr", func(c *server.Config) { c.HTTPS.RedirectAddr = taken }},
		{"--metrics-addr", func(c *server.Config) { c.MetricsAddr = taken }},
	} {
		config := server.Config{Addr: "127.0.0.1:0", DataDir: filepath.Join(t.TempDir(), "data"), Log: slog.New(slog.DiscardHandler), HTTPS: server.HTTPS{
			Domain: publicHost, RedirectAddr: "127.0.0.1:0", Directory: "https://" + taken,
		}}
		c.change(&config)
		_, err := server.Open(t.Context(), config)
		if err == nil {
			t.Fatalf("%+v was taken", config)
		}
		has(t, err.Error(), c.says)
		if _, err := os.Stat(config.DataDir); err == nil {
			t.Errorf("%s: the data folder was made", c.says)
		}
	}
}
