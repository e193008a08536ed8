package email

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"bunco/internal/club"
	"bunco/internal/event/guests"
	"bunco/internal/event/notice"
	"bunco/internal/notify/retry"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// whyUnsent is what a member and her organiser are told.
var whyUnsent = map[guests.UnsentCause]string{
	guests.MailServerFailed: "The site’s mail server is not working just now. We will keep trying.",
	guests.ServerLimit:      "The site has sent all that it may today. It will go tomorrow.",
	guests.AddressRefused:   "The address was refused. Please check its spelling.",
	guests.MessageRefused:   "The mail server would not take it.",
	guests.AddressLimit:     "Too many have gone to that address today. Please ask again tomorrow.",
	guests.Expired:          "It waited too long, and will not be sent.",
}

// unsent is empty for no cause, which takes away what was said of an earlier mail.
func unsent(cause guests.UnsentCause) *string {
	if cause == "" {
		return new("")
	}
	return new("We couldn’t send the latest e-mail. " + whyUnsent[cause])
}

// deliverInClub sends a club's next letter, or else postpones or drops it.
func (s *Sender) deliverInClub(ctx context.Context, id club.ID) error {
	now := s.Store.Now().Truncate(time.Millisecond)
	tomorrow := s.quota.rollOver(now)
	state, err := s.Events.Club(ctx, id)
	if err != nil { // one that cannot be read must not stay first in line
		return errors.Join(err, s.Store.PostponeClub(ctx, id, now.Add(pollInterval)))
	}
	l, waiting := state.NextLetter()
	if !waiting || l.Due.After(now) { // another server has dealt with it
		return nil
	}
	// What was sent must be marked so, even while the server is stopping.
	move := func(c club.MoveLetter) (moved bool, err error) {
		c.Letter = l
		_, err = s.Events.DoInClub(context.WithoutCancel(ctx), id, club.Server, "", c)
		if refusal.Stale.Is(err) || refusal.NotFound.Is(err) {
			return false, nil
		}
		return err == nil, err
	}

	var next club.MoveLetter
	var failure error
	switch m, body, stillTrue := s.writeLetter(state, l); {
	case !stillTrue && l.Tries > 0:
		next.Unsent = unsent(guests.Expired)
	case !stillTrue:
	case l.Topic == club.Confirm && s.outOfConfirms():
		s.Log.Warn("too many requests to confirm today, so this one waits for tomorrow", "club", id)
		next.To, next.Unsent = tomorrow, unsent(guests.ServerLimit)
	default:
		// Nothing goes unless the club can be saved, or a full disk would send it again and again.
		if claimed, err := move(club.MoveLetter{To: now.Add(leaseTime)}); !claimed {
			return err
		}
		l.Due = now.Add(leaseTime)
		next, failure = s.afterAttempt(ctx, id, l, s.sendLetter(ctx, l, m, body))
	}
	_, err = move(next)
	return errors.Join(failure, err)
}

// writeLetter writes it from the club as it stands. It reports false if that is no longer for its reader.
func (s *Sender) writeLetter(state *club.State, l club.Letter) (m envelope, body string, stillTrue bool) {
	p := state.Person(l.Person)
	if p == nil || p.Email == "" || p.Status == club.Left {
		return m, "", false
	}
	m = envelope{To: p.Email, Unsubscribe: s.Site + state.MailPath(p, "stop")}
	if l.Topic == club.Confirm { // it has no link of hers, since it may reach a stranger
		m.Subject = "Please confirm your address: " + state.Name
		return m, askToConfirm("club", state.Name, s.Site+state.MailPath(p, "confirm")), p.Mail == guests.Asked
	}
	message, stillTrue := state.MessageOn(l.Night, l.Topic)
	m.Subject = names.OneLine(message.Subject)
	body = fmt.Sprintf("Hello %s,\n\n%s\n\nGo to the club:\n%s\n\nThat link is your own, so please don’t pass this on.\n\nTo stop these e-mails:\n%s\n",
		p.Name, message.Text, s.Site+club.LinkPath(state.ID, state.TokenOf(p.ID)), m.Unsubscribe)
	return m, body, stillTrue && slices.Contains(state.Readers(message), p.ID)
}

func (s *Sender) sendLetter(ctx context.Context, l club.Letter, m envelope, body string) error {
	send := func() error { return s.attempt(ctx, m, func() (string, error) { return body, nil }) }
	if l.Topic == club.Confirm {
		return s.quota.use(notice.Confirm, m.To, send)
	}
	return send()
}

// afterAttempt says what becomes of a letter. It returns the error again if that is one to wait out.
func (s *Sender) afterAttempt(ctx context.Context, id club.ID, l club.Letter, err error) (club.MoveLetter, error) {
	now, cause := s.Store.Now().Truncate(time.Millisecond), causeOf(err)
	switch stopping := ctx.Err() != nil; {
	case err == nil:
		return club.MoveLetter{Unsent: unsent("")}, nil
	case cause.Pending() && stopping:
		return club.MoveLetter{To: now}, nil //nolint:nilerr // The server is stopping, so it does not count as a try.
	case cause.Pending() && l.Tries < retry.MaxTries:
		return club.MoveLetter{To: now.Add(retry.Delay(l.Tries)), Failed: true, Unsent: unsent(cause)}, err
	case cause.Pending():
		cause = guests.Expired
	}
	s.Log.Warn("gave up on a mail", "club", id, "member", l.Person, "error", err)
	return club.MoveLetter{Unsent: unsent(cause)}, nil
}
