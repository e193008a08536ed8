package server

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"net/http"
	"net/mail"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/net/idna"
	"golang.org/x/time/rate"

	"bunco/internal/store"
)

// HTTPS is how a server gets and uses a certificate of its own.
type HTTPS struct {
	Domain       string
	RedirectAddr string       // for plain HTTP, and the authority's challenge
	Directory    string       // the authority's ACME directory. It has no default here, so that no test can reach a real one.
	Email        string       // optional
	Client       *http.Client // for calling the authority; optional
}

type certificates struct {
	domain   string
	manager  *autocert.Manager
	log      *slog.Logger
	logLimit rate.Sometimes // or every visitor would add a line
}

func newCertificates(c HTTPS, log *slog.Logger) (*certificates, error) {
	domain, err := idna.Lookup.ToASCII(strings.TrimSuffix(c.Domain, "."))
	if _, ipErr := netip.ParseAddr(domain); err != nil || ipErr == nil || !strings.Contains(strings.Trim(domain, "."), ".") {
		return nil, fmt.Errorf("the domain must be one name like bunco.example.org, with no https:// or port, not %q", c.Domain)
	}
	if u, err := url.Parse(c.Directory); err != nil || u.Scheme != "https" || u.Host == "" {
		return nil, fmt.Errorf("the ACME directory must be an https:// URL, not %q", c.Directory)
	}
	if contact, err := mail.ParseAddress(c.Email); c.Email != "" && (err != nil || contact.Address != c.Email) {
		return nil, fmt.Errorf("the ACME contact must be an e-mail address like you@example.org, not %q", c.Email)
	}
	return &certificates{domain: domain, log: log, logLimit: rate.Sometimes{Interval: time.Minute}, manager: &autocert.Manager{
		Prompt: autocert.AcceptTOS, HostPolicy: autocert.HostWhitelist(domain), Email: c.Email,
		Client: &acme.Client{DirectoryURL: c.Directory, HTTPClient: c.Client},
	}}, nil
}

func (c *certificates) cacheIn(db *store.Store) {
	c.manager.Cache = certificateCache{db, c.manager.Client.DirectoryURL, c.log}
}

func (c *certificates) tlsConfig() *tls.Config {
	config := c.manager.TLSConfig()
	config.GetCertificate = c.get
	return config
}

// get logs failures, which autocert does not.
func (c *certificates) get(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	cert, err := c.manager.GetCertificate(hello)
	switch {
	case hello.ServerName != c.domain || len(hello.SupportedProtos) == 1 && hello.SupportedProtos[0] == acme.ALPNProto:
		// A scanner, or the authority's challenge.
	case err != nil:
		c.logLimit.Do(func() {
			c.log.Error("cannot get a certificate: check that the domain leads to this server, on ports 80 and 443", "domain", c.domain, "error", err)
		})
	case time.Until(cert.Leaf.NotAfter) < min(cert.Leaf.NotAfter.Sub(cert.Leaf.NotBefore)/6, 15*24*time.Hour):
		c.logLimit.Do(func() {
			c.log.Warn("the certificate has not been renewed", "domain", c.domain, "expires", cert.Leaf.NotAfter)
		})
	}
	return cert, err
}

// fetch gets the certificate that browsers will want, so that the log says at once if it cannot.
func (c *certificates) fetch() {
	cert, err := c.get(&tls.ClientHelloInfo{ServerName: c.domain, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}})
	if err == nil {
		c.log.Info("the certificate is ready", "domain", c.domain, "expires", cert.Leaf.NotAfter)
	}
}

// redirectTo answers the authority's challenge, and sends everyone else to the site.
func (c *certificates) redirectTo(public *url.URL) http.Handler {
	h := c.manager.HTTPHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			// A redirect would hide from a program that it sends its token in the clear.
			http.Error(w, "Please use "+public.String(), http.StatusBadRequest)
			return
		}
		to := *public
		to.Path, to.RawPath, to.RawQuery = r.URL.Path, r.URL.RawPath, r.URL.RawQuery
		http.Redirect(w, r, to.String(), http.StatusFound)
	}))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = r.WithContext(r.Context())
		r.Host, _, _ = strings.Cut(r.Host, ":") // autocert would take a port for part of the name
		h.ServeHTTP(w, r)
	})
}
