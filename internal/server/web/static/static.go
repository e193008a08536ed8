// Package static serves the site's style sheet, scripts, pictures and typeface
// from inside the program.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	thirdparty "bunco/third_party"
)

//go:embed art css js *.svg *.png *.webmanifest
var own embed.FS

// Pattern is the route that Serve answers.
const Pattern = "GET /static/{version}/{name}"

var contentTypes = map[string]string{
	".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml", ".woff2": "font/woff2",
	".png": "image/png", ".webmanifest": "application/manifest+json",
}

type file struct{ plain, gzipped []byte }

type bundle struct {
	version string // changes with any file, so browsers can keep them for good
	files   map[string]*file
}

var assets = sync.OnceValue(func() bundle {
	b := bundle{files: map[string]*file{}}
	for _, from := range []embed.FS{own, thirdparty.Files} {
		// Embedded files cannot fail to be read.
		_ = fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, _ error) error {
			if !entry.IsDir() {
				content, _ := from.ReadFile(name)
				b.add(path.Base(name), content)
			}
			return nil
		})
	}
	b.finishThemes()
	var packed bytes.Buffer
	hash, w := sha256.New(), gzip.NewWriter(nil)
	for _, name := range slices.Sorted(maps.Keys(b.files)) {
		f := b.files[name]
		hash.Write(f.plain)
		packed.Reset()
		w.Reset(&packed)
		_, _ = w.Write(f.plain)
		_ = w.Close()
		if packed.Len() < len(f.plain)*9/10 { // pictures and the typeface are packed already
			f.gzipped = bytes.Clone(packed.Bytes())
		}
	}
	b.version = hex.EncodeToString(hash.Sum(nil)[:4])
	return b
})

// add joins the style sheets into site.css, in the order of their names. Those that most pages do not need stay apart.
func (b bundle) add(name string, content []byte) {
	if path.Ext(name) == ".css" && !strings.HasPrefix(name, "theme-") && !strings.HasPrefix(name, "only-") {
		name = "site.css"
	}
	if b.files[name] == nil {
		b.files[name] = &file{}
	}
	b.files[name].plain = append(b.files[name].plain, content...)
}

// Prepare packs the files now, rather than for the first visitor.
func Prepare() { assets() }

// URL returns a file's address.
func URL(name string) string { return "/static/" + assets().version + "/" + name }

// Serve answers Pattern.
func Serve(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	f := assets().files[name]
	if f == nil {
		http.NotFound(w, r)
		return
	}
	h, content := w.Header(), f.plain
	h.Set("Content-Type", contentTypes[path.Ext(name)])
	h.Set("Vary", "Accept-Encoding")
	if r.PathValue("version") == assets().version {
		h.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") && f.gzipped != nil {
		h.Set("Content-Encoding", "gzip")
		content = f.gzipped
	}
	_, _ = w.Write(content) // there is nobody left to tell
}
