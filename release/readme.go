package main

import (
	"bytes"
	_ "embed"
	"text/template"
)

//go:embed readme.tmpl
var readMeTemplate string

// readMe is the page for a host who has no terminal. It speaks only of their own system.
func (t target) readMe(version string) ([]byte, error) {
	page, err := template.New("").Parse(readMeTemplate)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = page.Execute(&text, struct {
		Version      string
		Windows, Mac bool
	}{version, t.os == "windows", t.os == "darwin"})
	return text.Bytes(), err
}
