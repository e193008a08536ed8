package api

import (
	"bytes"
	"github.com/go-json-experiment/json"
	"mime"
	"net/http"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/format/clubfile"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/limit"
	"bunco/internal/text/tagged"
)

// NewClub is the request to create a club.
type NewClub struct {
	Name    string        `json:"name"`
	Preset  rules.Preset  `json:"preset" required:"false" enum:"hall,forum,classic" default:"classic"`
	Rules   rules.Changes `json:"rules" required:"false" doc:"Settings that override the preset's."`
	Dice    rules.Dice    `json:"dice" enum:"rolled,typed,tallied,cards"`
	Members []string      `json:"members" required:"false" doc:"Names, each taken as given."`
	Usual   club.Usual    `json:"usual" required:"false"`
}

// StartClub is the request to make a club of an event.
type StartClub struct {
	Zone guests.Zone `json:"zone,omitzero" doc:"For an event that has no date. Such as America/Toronto; if left out, UTC."`
}

// CreatedClub is a new club.
type CreatedClub struct {
	ID             club.ID       `json:"id"`
	OrganiserToken access.Token  `json:"organiser_token"`
	Members        []club.Joined `json:"members"`
}

func (a *api) replyCreatedClub(w http.ResponseWriter, r *http.Request, id club.ID, organiser access.Token, members []club.Joined) error {
	w.Header().Set("Location", Prefix+"/clubs/"+string(id))
	return acknowledge(a, w, r, http.StatusCreated, CreatedClub{id, organiser, members})
}

func (a *api) createClub(w http.ResponseWriter, r *http.Request) error {
	var req NewClub
	done, err := a.readJSON(w, r, maxAction, &req)
	if err != nil {
		return err
	}
	defer done()
	house, err := req.Rules.Over(req.Preset, rules.Classic())
	if err != nil {
		return err
	}
	c, err := a.limits.CreateClub(r, a.events, club.Plan{Name: req.Name, Pattern: event.Pattern{Dice: req.Dice, Rules: house}, Usual: req.Usual, Members: req.Members})
	if err != nil {
		return err
	}
	return a.replyCreatedClub(w, r, c.ID, c.Organiser, c.Members)
}

func (a *api) startClub(w http.ResponseWriter, r *http.Request) error {
	e, by, err := a.caller(r)
	if err != nil {
		return err
	}
	var req StartClub
	done, err := a.readOptions(w, r, &req)
	if err != nil {
		return err
	}
	defer done()
	if req.Zone != "" && req.Zone.Location().String() != string(req.Zone) {
		return refusal.Malformed.Say("“%.40s” is not a time zone that we know. Give one such as America/Toronto.", req.Zone)
	}
	c, err := a.limits.StartClub(r, e, by, req.Zone)
	if err != nil {
		return err
	}
	return a.replyCreatedClub(w, r, c.ID, c.Organiser, c.Members)
}

var clubActions = func() *union {
	var inputs []club.Command
	for _, spec := range club.Commands() {
		inputs = append(inputs, spec.Input)
	}
	return tagged.NewUnion[record.Type]("action", inputs, json.RejectUnknownMembers(true))
}()

func (a *api) actInClub(w http.ResponseWriter, r *http.Request) error {
	v, err := a.clubCaller(r)
	if err != nil {
		return err
	}
	body, done, err := a.readBody(w, r, maxAction)
	if err != nil {
		return err
	}
	defer done()
	command, err := clubActions.Decode(body, nil)
	if err != nil {
		return err
	}
	if c, lists := command.(club.Import); lists && c.Text != "" && v.by.Role == club.Organiser {
		people, err := a.readList(r, c.Text)
		if err != nil {
			return err
		}
		command = club.Import{People: append(c.People, people...), Sub: c.Sub}
	}
	result, err := a.limits.DoInClub(r, a.events, v.ID, v.by, keyOf(r), command)
	if err != nil {
		return err
	}
	return acknowledge(a, w, r, http.StatusOK, result)
}

// NewNight is the request to make a night's event.
type NewNight struct {
	Title  string          `json:"title" required:"false" doc:"If left out, the club's name and the month."`
	Coming []club.PersonID `json:"coming" required:"false" doc:"The ids of those who have said yes, in sign-up order."`
}

// CreatedNight is a night's new event.
type CreatedNight struct {
	ID         access.EventID `json:"id"`
	Night      club.NightID   `json:"night"`
	HostToken  access.Token   `json:"host_token" doc:"Runs this night, and not the club."`
	WatchToken access.Token   `json:"watch_token" doc:"Reads the event, and can do nothing."`
	JoinCode   access.Code    `json:"join_code" doc:"Lets people sign up."`
	Players    []NightPlayer  `json:"players" doc:"Those in coming, or without it everyone on the night's list, whatever they have said."`
}

// NightPlayer is one of the club's people in a night's event.
type NightPlayer struct {
	event.Joined
	Member club.PersonID `json:"member"`
}

func (a *api) openNight(w http.ResponseWriter, r *http.Request) error {
	v, err := a.organiser(r)
	if err != nil {
		return err
	}
	var req NewNight
	done, err := a.readOptions(w, r, &req)
	if err != nil {
		return err
	}
	defer done()
	result, err := a.limits.DoInClub(r, a.events, v.ID, v.by, keyOf(r), club.OpenNight{Title: req.Title, Coming: req.Coming})
	if err != nil {
		return err
	}
	if v.State, err = a.events.Club(r.Context(), v.ID); err != nil {
		return err
	}
	n := v.Night(result.Night)
	if n == nil || v.Events[n.ID] == nil {
		return refusal.NotFound.Say("That night has been deleted since.")
	}
	c := CreatedNight{ID: v.EventID(n), Night: n.ID, HostToken: v.NightTokens(v.by, n)[0], Players: v.playersAt(n, req.Coming)}
	e, err := a.events.Event(c.ID)
	if err == nil {
		err = e.Read(func(night live.View) { c.WatchToken, c.JoinCode = night.Tokens(c.HostToken).Watch, night.JoinCode })
	}
	if err != nil {
		return err
	}
	w.Header().Set("Location", Prefix+"/events/"+string(c.ID))
	return acknowledge(a, w, r, http.StatusCreated, c)
}

// playersAt returns those of the club's people who are on a night's own list: the chosen ones in their order, or with nil all.
func (v clubView) playersAt(n *club.Night, chosen []club.PersonID) (players []NightPlayer) {
	rows := map[club.PersonID]event.NightRow{}
	var all []club.PersonID
	for _, row := range v.Events[n.ID].Rows {
		if row.Member != "" && row.Guest != "" {
			rows[v.Resolve(row.Member)], all = row, append(all, row.Member)
		}
	}
	if chosen == nil {
		chosen = all
	}
	for _, id := range chosen {
		id = v.Resolve(id)
		if row, listed := rows[id]; listed {
			players = append(players, NightPlayer{event.Joined{ID: row.Guest, Name: row.Name, Token: v.PlayersToken(n, id)}, id})
			delete(rows, id)
		}
	}
	return players
}

func (a *api) clubFile(w http.ResponseWriter, r *http.Request) error {
	v, err := a.organiser(r)
	if err != nil {
		return err
	}
	return SendClubFile(w, r, a.limits, a.events, v.State)
}

// SendClubFile answers with a whole club. The caller must have checked that an organiser asks.
func SendClubFile(w http.ResponseWriter, r *http.Request, limits *limit.Set, events *live.Service, c *club.State) error {
	return limits.Answers.Make(w, r, func() (limit.File, error) {
		var file bytes.Buffer
		if err := events.WriteClubFile(r.Context(), c.ID, &file); err != nil {
			return limit.File{}, err
		}
		w.Header().Set("Content-Type", clubfile.ContentType)
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": clubfile.Name(c.Name)}))
		return limit.Bytes(w, file.Bytes()), nil
	})
}

func (a *api) openClubFile(w http.ResponseWriter, r *http.Request) error {
	file, done, err := a.limits.Bodies.Receive(w, r, clubfile.MaxFile)
	if err != nil {
		return err
	}
	defer done()
	id, organiser, err := a.limits.OpenClubFile(r, a.events, file)
	if err != nil {
		return err
	}
	state, err := a.events.Club(r.Context(), id)
	if err != nil {
		return err
	}
	return a.replyCreatedClub(w, r, id, organiser, tokensOf(state))
}
