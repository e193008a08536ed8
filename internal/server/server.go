// Package server puts the store, the service, the API and the site together
// behind one listener.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"bunco/internal/api"
	"bunco/internal/limit"
	"bunco/internal/live"
	"bunco/internal/mail"
	"bunco/internal/sse"
	"bunco/internal/store"
	"bunco/internal/web"
)

// Config is how to run.
type Config struct {
	Addr           string
	DataDir        string
	Database       string // a PostgreSQL URL, in place of the data folder
	PublicURL      string // the site's address in links, QR codes and mail; optional without mail
	SMTP, MailFrom string // optional
	Log            *slog.Logger
	Limits         *limit.Set // optional
}

// A Server is listening, with its data open.
type Server struct {
	Addr netip.AddrPort

	listener net.Listener
	store    *store.Store
	events   *live.Service
	log      *slog.Logger
	public   *url.URL
	limits   *limit.Set
	postman  *mail.Postman
	posted   chan struct{}
}

// Open takes the port and opens the data, whose folder the caller holds with LockFolder. Serve must follow.
func Open(ctx context.Context, c Config) (*Server, error) {
	s := &Server{log: c.Log, limits: cmp.Or(c.Limits, limit.Standard())}
	options, err := s.configure(c)
	if err != nil {
		return nil, err
	}
	if s.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", c.Addr); err != nil {
		return nil, err
	}
	if tcp, ok := s.listener.Addr().(*net.TCPAddr); ok {
		s.Addr = tcp.AddrPort()
	}
	if err = s.openStore(ctx, c); err != nil {
		return nil, errors.Join(err, s.listener.Close())
	}
	if s.events, err = live.Start(ctx, s.store, c.Log, options...); err != nil {
		return nil, errors.Join(err, s.listener.Close(), s.store.Close())
	}
	return s, nil
}

func (s *Server) openStore(ctx context.Context, c Config) (err error) {
	if c.Database != "" {
		s.store, err = store.OpenPostgres(ctx, c.Database)
		return err
	}
	s.store, err = store.Open(ctx, c.DataDir)
	return err
}

// ParsePublicURL checks the site's address.
func ParsePublicURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSuffix(text, "/"))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.String() != u.Scheme+"://"+u.Host {
		return nil, fmt.Errorf("the public URL must be like https://bunco.example.org, with no path, not %q", text)
	}
	return u, nil
}

// configure checks what it can before anything is opened.
func (s *Server) configure(c Config) ([]live.Option, error) {
	if c.PublicURL != "" {
		u, err := ParsePublicURL(c.PublicURL)
		if err != nil {
			return nil, err
		}
		s.public = u
	}
	if c.SMTP == "" {
		return nil, nil
	}
	if s.public == nil {
		return nil, errors.New("mail needs the site's address for its links: give --public-url too")
	}
	sender, err := mail.NewSMTP(c.SMTP, c.MailFrom)
	s.postman, s.posted = &mail.Postman{Sender: sender, Site: s.public.String(), Log: c.Log}, make(chan struct{}, 1)
	return []live.Option{live.WithMail(s.posted)}, err
}

// Serve answers until ctx is done, then finishes the actions in hand and closes.
func (s *Server) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	base, waitForStreams := sse.Detaching(ctx, s.log)
	// There is no WriteTimeout, which would cut the streams: they set their own.
	server := &http.Server{
		Handler:           s.handler(),
		ReadHeaderTimeout: 20 * time.Second,
		ReadTimeout:       2 * time.Minute, // it ends with the request's body, so streams outlast it
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		// Shutdown waits for streams, so they must end with ctx.
		BaseContext: func(net.Listener) context.Context { return base },
	}
	var mailing sync.WaitGroup
	if p := s.postman; p != nil {
		p.Store, p.Events = s.store, s.events
		mailing.Go(func() { p.Run(ctx, s.posted) })
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	stop()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		err = errors.Join(err, server.Close())
	}
	waitForStreams()
	mailing.Wait()
	s.events.Close()
	return errors.Join(err, s.store.Close())
}

func (s *Server) handler() http.Handler {
	programs := api.New(s.events, s.log, api.WithLimits(s.limits))
	people := web.New(s.events, s.Addr, s.log, web.WithPublicURL(s.public), web.WithLimits(s.limits))
	mux := http.NewServeMux()
	mux.Handle("/api/", programs)
	mux.Handle("/healthz", programs)
	mux.Handle("/", people)
	return protect(mux, s.public)
}
