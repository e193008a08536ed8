package api_test

import (
	"archive/zip"
	"compress/gzip"
	"database/sql"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bunco/internal/format/clubfile"
	"bunco/internal/store"
)

const onePixel = "GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"

// oldClub has something of everything that a club keeps. Its nights are n6 and up.
func (s *site) oldClub() *circle {
	c := s.club(fiveFriends)
	first := c.play(5, "m1", "m2", "m3", "m4")
	res, err := s.client.Do(s.request("POST", first.path("/pictures"), first.Host, onePixel))
	if err != nil {
		s.Fatal(err)
	}
	defer res.Body.Close()
	equal(s.T, "the picture’s upload", res.StatusCode, 200)

	c.do(`{"type":"new-season","name":"Our first"}`)
	c.do(`{"type":"set-club","absent_pay":true}`)
	c.do(`{"type":"set-pot","buy_in":5}`)
	second := c.play(7, "m5", "m1", "m2", "m3")
	second.do(second.Host, `{"type":"mark-paid","player":%q,"on":true}`, second.members["m1"].ID)
	c.do(`{"type":"set-person","person":"m1","name":"Annie","email":"ann@example.org"}`)
	c.do(`{"type":"type-night","day":"2019-03-14","scores":[{"person":"m4","points":80,"won":2.5,"bear":true},{"person":"m5","wins":4}]}`)
	c.do(`{"type":"merge","person":"m4","with":"m5"}`)
	c.do(`{"type":"add-entry","kind":"dues","amount":12}`)
	c.do(`{"type":"add-entry","kind":"cost","amount":8,"note":"New dice"}`)
	c.do(`{"type":"set-usual","week":2,"weekday":"thursday","time":"19:00","zone":"America/Toronto"}`)
	c.do(`{"type":"name-sub","night":%q,"person":"m2","name":"Sue"}`, c.open(`{"coming":["m1"]}`).Night)
	return c
}

var ownToEachCopy = regexp.MustCompile(`"(event|host_token|calendar)":"[^"]*"|^{"id":"[a-z2-7]{12}"`)

// everything is all that an organiser can read, but for ids and tokens.
func (c *circle) everything() string {
	c.Helper()
	paths := []string{"", "/nights", "/standings", "/standings?season=1", "/records", "/kitty"}
	for _, n := range decode[struct{ Nights []struct{ ID string } }](c.T, c.get(c.Organiser, "/nights")).Nights {
		paths = append(paths, "/nights/"+n.ID)
	}
	for _, m := range decode[struct{ Members []guest }](c.T, c.get(c.Organiser, "")).Members {
		paths = append(paths, "/members/"+m.ID)
	}
	var all strings.Builder
	for _, rest := range paths {
		all.WriteString(ownToEachCopy.ReplaceAllString(c.get(c.Organiser, rest), "$1"))
	}
	return all.String()
}

func (c *circle) eventOf(id string) *party {
	c.Helper()
	n := decode[struct {
		Event string
		Host  string `json:"host_token"`
	}](c.T, c.get(c.Organiser, "/nights/"+id))
	return &party{site: c.site, ID: n.Event, Host: n.Host}
}

type part struct{ name, content string }

func unzipped(t *testing.T, file string) (parts []part) {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range archive.File {
		var r io.Reader
		if r, err = f.Open(); err == nil && strings.HasSuffix(f.Name, ".bunco") {
			r, err = gzip.NewReader(r)
		}
		if err != nil {
			t.Fatal(err)
		}
		content, _ := io.ReadAll(r)
		parts = append(parts, part{f.Name, string(content)})
	}
	return parts
}

func zipped(parts ...part) string {
	var file strings.Builder
	archive := zip.NewWriter(&file)
	for _, p := range parts {
		w, _ := archive.Create(p.name)
		_, _ = io.WriteString(w, p.content)
	}
	_ = archive.Close()
	return file.String()
}

func TestAClubMovesWhole(t *testing.T) {
	s := start(t)
	c := s.oldClub()
	file := c.get(c.Organiser, "/file")
	equal(t, "known for a club’s", clubfile.Is([]byte(file)), true)
	parts := unzipped(t, file)
	equal(t, "a list, three nights and their one picture", len(parts), 5)
	if secret := regexp.MustCompile(`"(key|organisers|hash|hosts|receipts|shared_key)"|` + c.ID).FindString(fmt.Sprint(parts)); secret != "" {
		t.Errorf("the file holds %s", secret)
	}

	one := s.createdClub(s.call("POST", "/api/v1/club-files", "", file))
	two := s.createdClub(s.call("POST", "/api/v1/club-files", "", file))
	s.restart()
	want := c.everything()
	equal(t, "the copy", one.everything(), want)
	s.call("GET", one.path(""), c.Members[0].Token, "").refused(401, "no-token")
	s.call("GET", one.path(""), two.Members[0].Token, "").refused(401, "no-token")

	first := one.eventOf("n6")
	equal(t, "its picture", strings.Contains(s.call("GET", first.path("/details"), first.Host, "").is(200).body, `"width":1`), true)
	ann := decode[struct {
		Token string `json:"player_token"`
	}](t, one.get(one.Members[0].Token, "/nights/n6")).Token
	s.call("GET", first.path("?as=p1"), ann, "").is(200)
	first.do(first.Host, `{"type":"sheet","round":1,"table":1,"points":[21,6],"final":true}`)
	equal(t, "a correction in the copy", one.standings("?season=1")["m2"].Points, 6)
	one.do(`{"type":"delete"}`)
	equal(t, "the other copy", two.everything(), want)
	equal(t, "the original", c.everything(), want)
}

func TestAClubCannotMoveWhileBuncoIsRollingForIt(t *testing.T) {
	c := start(t).club(`{"name":"Us","dice":"rolled","members":["Ann"]}`)
	n := c.open(`{"coming":["m1"]}`)
	n.do(n.Host, `{"type":"next-round"}`)
	equal(t, "names the night", strings.HasPrefix(c.call("GET", c.path("/file"), c.Organiser, "").refused(409, "not-finished").Detail, "The night of"), true)
	n.do(n.Host, `{"type":"end"}`)
	c.createdClub(c.call("POST", "/api/v1/club-files", "", c.get(c.Organiser, "/file")))
}

func TestABadClubFileIsRefusedAndStoresNothing(t *testing.T) {
	s := start(t)
	c := s.oldClub()
	file := c.get(c.Organiser, "/file")
	parts := unzipped(t, file)
	refused := func(file, why string) {
		t.Helper()
		if a := s.call("POST", "/api/v1/club-files", "", file); a.status/100 != 4 || !strings.Contains(a.body, why) {
			t.Errorf("got %d %s, want a refusal that says %q", a.status, a.body, why)
		}
	}
	for _, edit := range [][3]string{
		{"newer release", `"bunco_club":1,`, `"bunco_club":2,"more":1,`},
		{"not a known field", `"bunco_club":1,`, `"bunco_club":1,"more":1,`},
		{"give a title", `"name":"Dice Divas"`, `"name":""`},
		{"goal", `"goal":21`, `"goal":0`},
		{"not a time zone", `America/Toronto`, `Mars/Olympus`},
		{"Person 1: The id", `"id":"m2"`, `"id":"m1"`},
		{"Person 2: The id", `"id":"m2"`, `"id":"m999"`},
		{"Person 5: They are merged", `"merged_into":"m4"`, `"merged_into":"m5"`},
		{"not an e-mail address", `ann@example.org`, `ann@example.org\r\nBcc: x@example.org`},
		{"Night 1:", `"day":"2019-03-14"`, `"day":"soon"`},
		{"The id", `"id":"n6"`, `"id":"../n6"`},
		{"no season 2", `"season":1`, `"season":2`},
		{"not one of the club’s people", `"host":"m1"`, `"host":"m77"`},
		{"Row 1:", `"points":80`, `"points":-80`},
		{"An entry is", `"kind":"cost"`, `"kind":"theft"`},
		{"which of the club’s people", `"kind":"cost"`, `"kind":"payment"`},
		{"not one of the club’s people", `"member":"m3"`, `"member":"m77"`},
		{"part of it is missing", `"night":"n6"`, `"night":"n7"`},
		{"of the record of play", `"points":[21,7]`, `"points":[21,-7]`},
	} {
		var edited []part
		for _, p := range parts {
			edited = append(edited, part{p.name, strings.Replace(p.content, edit[1], edit[2], 1)})
		}
		refused(zipped(edited...), edit[0])
	}
	refused("", "not a club’s file")
	refused(zipped(part{"xl/workbook.xml", "<x/>"}), "not a club’s file")
	refused(file[:len(file)-30], "damaged")
	refused(zipped(parts[:len(parts)-1]...), "part of it is missing")
	refused(zipped(append(parts, parts[0])...), "damaged")
	refused(zipped(part{"club.json", strings.Repeat(" ", 17<<20)}), "too large")
	refused(zipped(part{"club.json", strings.Repeat("{},", 500_001)}), "too large")

	var bomb strings.Builder
	w := gzip.NewWriter(&bomb)
	_, _ = w.Write(make([]byte, 1<<20))
	_ = w.Close()
	for i, p := range parts {
		if strings.HasSuffix(p.name, ".bunco") {
			parts[i].content = strings.Repeat(bomb.String(), 100)
		}
	}
	refused(zipped(parts...), "unpacks to at most 256 MB")

	db, err := sql.Open("sqlite", filepath.Join(s.dir, store.FileName))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	var clubs, events int
	if err := db.QueryRowContext(t.Context(), `SELECT (SELECT COUNT(*) FROM clubs), COUNT(*) FROM events`).Scan(&clubs, &events); err != nil || clubs != 1 || events != 3 {
		t.Errorf("%d clubs and %d events are stored (%v)", clubs, events, err)
	}
}
