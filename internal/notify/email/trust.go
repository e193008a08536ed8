package email

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"

	gomail "github.com/wneessen/go-mail"
)

// trusted is the certificates that the operator has named for the mail server.
type trusted []*x509.Certificate

// Trust requires TLS, and takes the certificates in a PEM file in place of the
// system's authorities. Each is the server's own, or its authority's.
func (s *SMTP) Trust(file []byte) error {
	for block, rest := pem.Decode(file); block != nil; block, rest = pem.Decode(rest) {
		if block.Type != "CERTIFICATE" {
			continue
		}
		cert, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return err
		}
		s.trusted = append(s.trusted, cert)
	}
	if len(s.trusted) == 0 {
		return errors.New("it holds no certificate in PEM form, which begins -----BEGIN CERTIFICATE-----")
	}
	if !s.implicitTLS {
		s.policy = gomail.TLSMandatory
	}
	return nil
}

func (t trusted) config(host string) *tls.Config {
	config := &tls.Config{ServerName: host, MinVersion: tls.VersionTLS12}
	if len(t) > 0 {
		config.InsecureSkipVerify = true // VerifyConnection takes its place
		config.VerifyConnection = func(state tls.ConnectionState) error { return t.verify(host, state.PeerCertificates) }
	}
	return config
}

// verify accepts a pinned certificate whatever its name and dates,
// since a self-signed one seldom has the address that it is reached at.
func (t trusted) verify(host string, chain []*x509.Certificate) error {
	if slices.ContainsFunc(t, chain[0].Equal) {
		return nil
	}
	if _, err := chain[0].Verify(x509.VerifyOptions{DNSName: host, Roots: poolOf(t), Intermediates: poolOf(chain[1:])}); err != nil {
		return fmt.Errorf("the mail server's certificate does not match --smtp-cert: %w", err)
	}
	return nil
}

func poolOf(certs []*x509.Certificate) *x509.CertPool {
	pool := x509.NewCertPool()
	for _, cert := range certs {
		pool.AddCert(cert)
	}
	return pool
}

func explainTLS(err error) error {
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return fmt.Errorf("%w (if the mail server is your own, give its certificate with --smtp-cert)", err)
	}
	return err
}
