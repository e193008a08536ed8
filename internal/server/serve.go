package server

import (
	"context"
	"crypto/tls"
	"errors"
	"log"
	"net"
	"net/http"
	"sync"
	"time"

	"bunco/internal/server/limit"
	"bunco/internal/server/sse"
)

// shutdownTimeout is how long requests in progress get to finish. Docker kills after ten seconds.
const shutdownTimeout = 8 * time.Second

// Serve answers until ctx is done. Then it ends the streams, finishes the
// requests in progress, and closes.
func (s *Server) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	base, waitForStreams := sse.BaseContext(ctx, s.log)
	base, cancelRequests := context.WithCancel(base)

	var servers []*http.Server
	failed := make(chan error, 3)
	var started []any
	var serving sync.WaitGroup
	serve := func(name string, listener net.Listener, h http.Handler) {
		server := s.httpServer(base, h)
		servers, started = append(servers, server), append(started, name, listener.Addr().String())
		serving.Go(func() { failed <- server.Serve(listener) })
	}
	if c := s.certificates; c != nil {
		c.cacheIn(s.store)
		serve("http", s.counted(s.redirectListener, sayFull), c.redirectTo(s.public))
		serve("https", tls.NewListener(s.counted(s.listener, func(net.Conn) {}), c.tlsConfig()), s.site)
	} else {
		serve("http", s.counted(s.listener, sayFull), s.site)
	}
	if s.meters != nil {
		serve("metrics", s.metricsListener, s.meters.handler())
	}
	s.log.Info("started", started...)
	if s.certificates != nil {
		go s.certificates.fetch() // autocert cannot be interrupted, so nothing waits for it
	}
	var sending sync.WaitGroup
	sending.Go(func() { s.keepUp(ctx) })
	if sender := s.mailSender; sender != nil {
		sender.Store, sender.Events = s.store, s.events
		sending.Go(func() { sender.Run(ctx, s.posted) })
	}
	if sender := s.newsSender; sender != nil {
		sender.Store, sender.Events = s.store, s.events
		sending.Go(func() { sender.Run(ctx, s.flagged) })
	}

	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	stop()
	s.log.Info("stopping")
	s.shutdown(base, servers)
	serving.Wait() // a server that had not begun yet closes its own listener
	cancelRequests()
	waitForStreams()
	sending.Wait()
	s.events.Close()
	if err = errors.Join(err, s.store.Close()); err == nil {
		s.log.Info("stopped")
	}
	return err
}

func (s *Server) httpServer(base context.Context, h http.Handler) *http.Server {
	return &http.Server{
		Handler:           h,
		ReadHeaderTimeout: 20 * time.Second,
		ReadTimeout:       2 * time.Minute, // it ends with the request's body, so streams outlast it
		IdleTimeout:       2 * time.Minute,
		WriteTimeout:      10 * time.Minute, // for short answers: long ones and streams set their own
		MaxHeaderBytes:    limit.MaxHead,
		HTTP2: &http.HTTP2Config{
			WriteByteTimeout: 30 * time.Second, // a write deadline only queues a reset behind what is stuck
			// The defaults let each connection hold megabytes.
			MaxReadFrameSize: 16 << 10, MaxReceiveBufferPerConnection: 128 << 10, MaxReceiveBufferPerStream: 128 << 10,
		},
		ConnState:   limit.ConnState,
		ConnContext: limit.ConnContext,
		ErrorLog:    log.New(httpLog{s.log}, "", 0),
		BaseContext: func(net.Listener) context.Context { return base },
	}
}

// shutdown stops accepting requests, and waits for those in progress, up to shutdownTimeout.
func (s *Server) shutdown(ctx context.Context, servers []*http.Server) {
	ctx, cancel := context.WithTimeout(ctx, shutdownTimeout)
	defer cancel()
	var stopping sync.WaitGroup
	for _, server := range servers {
		stopping.Go(func() {
			if errors.Is(server.Shutdown(ctx), context.DeadlineExceeded) {
				s.log.Warn("cut off the requests that had not finished", "after", shutdownTimeout.String())
				_ = server.Close() // its listener is closed already
			}
		})
	}
	stopping.Wait()
}
