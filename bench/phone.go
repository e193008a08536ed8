package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

// browser is what a phone sends over plain HTTP, where it does not offer brotli.
const browser = "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36\r\n" +
	"Accept-Encoding: gzip, deflate\r\nAccept-Language: en-US,en;q=0.9\r\n"

// A phone has opened someone's link, and keeps that connection for its forms.
type phone struct {
	*conn
	page    string
	headers string
}

func openLink(s *server, e *startedEvent, token string) (*phone, error) {
	c, err := s.dial()
	if err != nil {
		return nil, err
	}
	r, err := c.do(http.StatusSeeOther, http.MethodGet, "/go/"+e.id+"/"+token, browser, nil)
	return &phone{c, r.location, browser + "Cookie: " + r.cookie + "\r\n"}, err
}

// press sends a form as the page's script does.
func (p *phone) press(form url.Values) error {
	headers := p.headers + "Bunco-Script: 1\r\nOrigin: http://" + p.host + "\r\nContent-Type: application/x-www-form-urlencoded;charset=UTF-8\r\n"
	_, err := p.do(http.StatusOK, http.MethodPost, p.page, headers, []byte(form.Encode()))
	return err
}

// A pageState is what one seat's page showed, and when.
type pageState struct {
	seat    int
	at      time.Time
	version int    // the table's, or -1 when it has stopped rolling
	as      string // who the form is from, if it is this seat's turn
	bell    bool
	err     error
}

func readPage(s *stream, seat int) pageState {
	view, err := s.next()
	if err != nil {
		return pageState{err: fmt.Errorf("seat %d: %w", seat, err)}
	}
	seen := pageState{seat: seat, at: time.Now(), version: numberAfter(view, `version" value="`), bell: bytes.Contains(view, []byte(`moment="bell"`))}
	if bytes.Contains(view, []byte(`moment="turn"`)) {
		seen.as = string(textAfter(view, `name="as" value="`))
	}
	return seen
}

// A hallTable is four phones, each on its own page's stream.
type hallTable struct {
	number  int
	phones  [4]*phone
	updates chan pageState
	latest  [4]pageState
}

func seatPhones(s *server, e *startedEvent, at tableState) (*hallTable, error) {
	t := &hallTable{number: at.Table, updates: make(chan pageState, 16)}
	for seat, id := range at.Seats {
		p, err := openLink(s, e, e.tokens[id])
		if err != nil {
			return nil, err
		}
		views, err := s.follow(p.page, p.headers)
		if err != nil {
			return nil, err
		}
		first := readPage(views, seat)
		if first.err != nil {
			return nil, first.err
		}
		t.phones[seat], t.latest[seat] = p, first
		go t.watch(views, first)
	}
	return t, nil
}

// watch passes on each state in which this table has changed, not only the head
// table's score. Between two waits there are too few to fill the channel.
func (t *hallTable) watch(views *stream, last pageState) {
	for last.err == nil && !last.bell {
		if seen := readPage(views, last.seat); seen.err != nil || seen.bell || seen.version != last.version {
			last = seen
			t.updates <- seen
		}
	}
	// A phone reads on after the bell, and the server must not find it stalled.
	for err := last.err; err == nil; {
		_, err = views.next()
	}
}

// await returns when every phone's latest state is the one wanted.
func (t *hallTable) await(wanted func(pageState) bool) error {
	timeout := time.After(waitTimeout)
	for seat := range t.latest {
		for !wanted(t.latest[seat]) {
			select {
			case seen := <-t.updates:
				if seen.err != nil {
					return fmt.Errorf("table %d, %w", t.number, seen.err)
				}
				t.latest[seen.seat] = seen
			case <-timeout:
				return fmt.Errorf("table %d, seat %d: the page did not change within %v", t.number, seat, waitTimeout)
			}
		}
	}
	return nil
}

// roll presses Roll on the phone that offers it, and returns when each of the other three showed it.
func (t *hallTable) roll() ([]time.Time, error) {
	for _, roller := range t.latest {
		if roller.as == "" {
			continue
		}
		form := url.Values{"do": {"roll"}, "as": {roller.as}, "table": {fmt.Sprint(t.number)}, "version": {fmt.Sprint(roller.version)}}
		if err := t.phones[roller.seat].press(form); err != nil {
			return nil, err
		}
		err := t.await(func(s pageState) bool { return s.version > roller.version })
		var shown []time.Time
		for _, other := range t.latest {
			if other.seat != roller.seat {
				shown = append(shown, other.at)
			}
		}
		return shown, err
	}
	return nil, fmt.Errorf("table %d: no phone offers a roll", t.number)
}
