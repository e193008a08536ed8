package server_test

import (
	"context"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"bunco/internal/server"
	"bunco/internal/server/limit"
	"bunco/test/testport"
)

// proxied is a name on httptest's certificate.
const proxied = "https://example.com"

// An nginx runs deploy/nginx.conf, with only its ports and files moved.
type nginx struct {
	dir, addr string
	roots     *x509.CertPool
	stop      func()
}

// startNginx leaves out the lines that match a pattern, if there is one.
func startNginx(t *testing.T, upstream online, without string) nginx {
	t.Helper()
	program := findNginx(t)
	n := nginx{dir: t.TempDir(), addr: testport.Reserve(t).String(), roots: x509.NewCertPool()}
	write := func(name string, content []byte) { must(t, os.WriteFile(filepath.Join(n.dir, name), content, 0o600)) }

	lender := httptest.NewTLSServer(nil)
	lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	must(t, err)
	n.roots.AddCert(lender.Certificate())
	write("fullchain.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}))
	write("privkey.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))

	shipped, err := os.ReadFile("../../deploy/nginx.conf")
	must(t, err)
	site := strings.NewReplacer(
		"listen 80", "listen unix:"+n.dir+"/80", "listen 443", "listen "+n.addr, "listen [::]", "# ", "127.0.0.1:2121", upstream.Addr.String(),
		"/etc/ssl/bunco", n.dir, "/var/log/nginx", n.dir,
	).Replace(string(shipped))
	if without != "" {
		lines := regexp.MustCompile(`(?m)^ *(` + without + `) .*$`)
		if !lines.MatchString(site) {
			t.Fatalf("the file has no %s", without)
		}
		site = lines.ReplaceAllString(site, "")
	}
	var temporary strings.Builder
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		fmt.Fprintf(&temporary, "%s_temp_path %s;\n", kind, kind)
	}
	write("nginx.conf", fmt.Appendf(nil, "daemon off; master_process off; pid pid; error_log stderr notice; events {}\nhttp { access_log off;\n%s%s}", &temporary, site))

	said := new(journal)
	ctx, cancel := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, program, "-p", n.dir, "-c", "nginx.conf", "-e", "stderr")
	cmd.Stderr, cmd.Cancel = said, func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	must(t, cmd.Start())
	n.stop = func() {
		cancel()
		_ = cmd.Wait() // it says only that it was cancelled
	}
	t.Cleanup(n.stop)
	await(t, said.String, "event method") // which follows the opening of its ports
	return n
}

func findNginx(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"nginx", "/usr/sbin/nginx"} {
		if path, err := exec.LookPath(name); err == nil && runtime.GOOS == "linux" {
			return path
		}
	}
	const why = "this test needs Linux, and nginx on the PATH or in /usr/sbin"
	if os.Getenv("CI") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
	return ""
}

// visitor comes from a loopback address of their own.
func (n nginx) visitor(t *testing.T, last byte) visitor {
	v := newVisitor(t, proxied, n.addr, n.roots)
	v.dialer.LocalAddr = &net.TCPAddr{IP: net.IPv4(127, 0, 0, last)}
	return v
}

var nginxItself = []string{"127.0.0.1"}

func TestPlayThroughNginx(t *testing.T) {
	for name, c := range map[string]struct {
		without string
		server.Config
	}{
		"as shipped":    {"", server.Config{TrustedProxies: nginxItself, PublicURL: proxied}},
		"no public URL": {"proxy_set_header Host", server.Config{TrustedProxies: nginxItself}},
		"not trusted":   {"", server.Config{PublicURL: proxied}},
		"defaults":      {"proxy_http_version|proxy_set_header", server.Config{TrustedProxies: nginxItself, PublicURL: proxied}},
	} {
		t.Run(name, func(t *testing.T) {
			s := goOnline(t, c.Config)
			v := startNginx(t, s, c.without).visitor(t, 2)
			e := v.host()
			has(t, v.get(e.link).header.Get("Set-Cookie"), "; Secure")
			links := v.get(e.pages+"links", e.auth).want(http.StatusOK)
			has(t, links, proxied+"/go/")
			lacks(t, links, "127.0.0.1")

			// Older browsers send Origin alone.
			v.post("/try", "", headers{"Origin": proxied}).want(http.StatusSeeOther)
			v.post("/try", "", headers{"Origin": "https://other.test"}).want(http.StatusForbidden)

			stream := v.follows(e)
			has(t, v.post("/api/v1/event-files", strings.Repeat("x", 16<<20)).want(http.StatusBadRequest), `"code":"unreadable"`)
			s.stop()
			stream.want(http.StatusOK)
			lacks(t, s.log.String(), "level=WARN")
		})
	}
}

func TestVisitorsAreToldApartOnlyThroughATrustedNginx(t *testing.T) {
	for want, trusted := range map[int][]string{http.StatusOK: nginxItself, http.StatusTooManyRequests: nil} {
		limits := limit.Standard()
		limits.Streams.Address = 1
		n := startNginx(t, goOnline(t, server.Config{TrustedProxies: trusted, Limits: limits}), "")
		ann, bea := n.visitor(t, 2), n.visitor(t, 3)
		e := ann.host()
		ann.get(e.api+"/stream", e.auth).until("event: state")
		ann.get(e.api+"/stream", e.auth, headers{"X-Forwarded-For": "127.0.0.9"}).want(http.StatusTooManyRequests)
		if got := bea.get(e.api+"/stream", e.auth).status; got != want {
			t.Errorf("trusting %v, a second visitor got %d, not %d", trusted, got, want)
		}
	}
}

func TestNginxLogsNoKeys(t *testing.T) {
	s := goOnline(t, server.Config{TrustedProxies: nginxItself})
	n := startNginx(t, s, "")
	v := n.visitor(t, 2)
	e := v.host()
	code, token := string(e.JoinCode), string(e.HostToken)
	for _, path := range []string{e.link, "/" + e.link, "/j/" + code, "/i/" + code, "/join?code=" + code, "/" + code, "/mail/e/p1/" + token + "/stop", e.pages + "host"} {
		v.get(path, headers{"Referer": proxied + "/j/" + code})
	}
	s.stop()
	v.get(e.link).want(http.StatusBadGateway)
	n.stop()
	var logs []byte
	for _, name := range []string{"bunco.log", "bunco-errors.log"} {
		text, err := os.ReadFile(filepath.Join(n.dir, name))
		must(t, err)
		logs = append(logs, text...)
	}
	has(t, string(logs), "GET /go 303", "GET /go 502", "GET "+e.pages+"host 401")
	lacks(t, string(logs), code, token)
}
