package limit

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"net/http"
	"strconv"
	"time"

	"bunco/internal/server/buffers"
	"bunco/internal/worker/lean"
)

// Answers bounds the memory of what is sent. Nobody knows how long a page is until it is
// made, so each is first tried as a short one. One that outgrows that is made again in its turn.
type Answers struct {
	Unsent

	short     lanes[subject]
	long      *Queue
	downloads lanes[string]
}

func newAnswers() *Answers {
	return &Answers{Unsent: Unsent{Server: 40 << 20, Address: 28 << 20, Most: 56 << 20}, long: NewQueue("long pages and downloads", time.Minute)}
}

// A subject is one route of one event or club, so that a costly page holds up no other.
type subject struct{ route, id string }

func subjectOf(r *http.Request) subject {
	return subject{r.Pattern, cmp.Or(r.PathValue("event"), r.PathValue("id"), r.PathValue("club"), r.PathValue("code"))}
}

// Fit calls render with the most that it may write. If that fails with ErrLong, it calls it again in its turn, with longest.
func (a *Answers) Fit(ctx context.Context, r *http.Request, longest int, render func(most int) error) error {
	if err := a.try(ctx, r, render); !errors.Is(err, ErrLong) {
		return err
	}
	leave, err := a.long.enter(ctx, Address(r), a.awaitRoom)
	if err != nil {
		return err
	}
	defer leave()
	return render(longest)
}

// try takes two at once, since even a first look may copy a whole guest list.
func (a *Answers) try(ctx context.Context, r *http.Request, render func(most int) error) error {
	const atOnce = 2
	leave := a.short.enter(ctx, subjectOf(r), atOnce, math.MaxInt32)
	if leave == nil {
		return errBusy("pages")
	}
	defer leave()
	return render(shortAnswer)
}

// Send answers with what write makes. It may call write twice. If it returns an error it has sent nothing.
func (a *Answers) Send(w http.ResponseWriter, r *http.Request, code int, contentType string, write func(io.Writer) error) error {
	endUpload(r)
	s := &spool{plain: buffers.Borrow()}
	defer buffers.Return(s.plain)
	err := a.Fit(r.Context(), r, math.MaxInt, func(most int) error {
		s.plain.Reset()
		s.size, s.most = 0, most
		return write(s)
	})
	if err == nil {
		a.deliver(w, r, code, contentType, s)
	}
	return err
}

// Reply is Send for the answer to something that has been done, which must not wait or be refused.
func (a *Answers) Reply(w http.ResponseWriter, r *http.Request, code int, contentType string, write func(io.Writer) error) error {
	s := &spool{plain: buffers.Borrow(), most: math.MaxInt}
	defer buffers.Return(s.plain)
	err := write(s)
	if endUpload(r); err == nil {
		a.deliver(w, r, code, contentType, s)
	}
	return err
}

func (a *Answers) deliver(w http.ResponseWriter, r *http.Request, code int, contentType string, s *spool) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(s.size)) // or some proxies would pass a cut-off answer as complete
	w.WriteHeader(code)
	var out io.Writer = w
	content, memory := s.finish()
	if s.size > ChunkSize/4 { // a short answer, such as a roll's, is not worth counting
		paced := a.pace(w, Address(r), memory)
		defer paced.hold.Release()
		out = paced
	}
	_, _ = io.Copy(out, content) // there is nobody left to tell
}

// A File is a download that is ready to be written.
type File struct {
	Memory int // that it holds until then
	Write  func(io.Writer) error
}

// Bytes is a file that is all in memory. It sets the response's length.
func Bytes(w http.ResponseWriter, content []byte) File {
	w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	return File{cap(content), func(out io.Writer) error {
		_, err := out.Write(content)
		return err
	}}
}

// Download sends a file as it is written, once there is room for it. Prepare sets the headers, and must be quick.
func (a *Answers) Download(w http.ResponseWriter, r *http.Request, prepare func() (File, error)) error {
	ctx, cancel := context.WithTimeout(r.Context(), a.long.timeout)
	defer cancel()
	leave := a.downloads.enter(ctx, Address(r), 1, maxWaiting)
	if leave == nil {
		return errBusy(a.long.what)
	}
	return a.download(w, r, leave, func() (File, error) {
		if !a.awaitRoom(ctx, Address(r)) {
			return File{}, errBusy(a.long.what)
		}
		return prepare()
	})
}

// Make is Download for a file that takes much memory to prepare.
func (a *Answers) Make(w http.ResponseWriter, r *http.Request, prepare func() (File, error)) error {
	leave, err := a.long.enter(r.Context(), Address(r), a.awaitRoom)
	if err != nil {
		return err
	}
	return a.download(w, r, leave, func() (File, error) {
		lean.Begin()
		defer lean.End()
		return prepare()
	})
}

// download breaks the connection if the file cannot be finished, since part of a record
// is a valid record, and must not look like the whole.
func (a *Answers) download(w http.ResponseWriter, r *http.Request, leave func(), prepare func() (File, error)) error {
	var paced pacedWriter
	file, err := func() (File, error) {
		defer leave() // only once it is counted, so that the next in line sees it
		file, err := prepare()
		if err == nil {
			paced = a.pace(w, Address(r), file.Memory+ChunkSize)
		}
		return file, err
	}()
	if err != nil {
		return err
	}
	defer paced.hold.Release()
	out := bufio.NewWriterSize(paced, ChunkSize)
	if file.Write(out) != nil || out.Flush() != nil {
		panic(http.ErrAbortHandler)
	}
	return nil
}
