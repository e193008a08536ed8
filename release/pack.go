package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"
)

type file struct {
	name    string
	mode    fs.FileMode
	content []byte
}

const (
	document   fs.FileMode = 0o644
	executable fs.FileMode = 0o755
)

// Every file has one date, so that the same source gives the same bytes.
var dated = time.Date(2000, time.January, 1, 12, 0, 0, 0, time.UTC)

// pack puts the program and its papers in one folder, in the kind of archive that the system opens by itself.
func (t target) pack(version string, program []byte, papers []file) (file, error) {
	system, name, ending, write := t.os, "bunco", ".zip", writeZip
	switch t.os {
	case "windows":
		name += ".exe"
	case "darwin":
		system = "macos"
	default:
		ending, write = ".tar.gz", writeTarGz
	}
	folder := fmt.Sprintf("bunco-%s-%s-%s", version, system, t.arch)
	var packed bytes.Buffer
	err := write(&packed, folder, append([]file{{name, executable, program}}, papers...))
	return file{folder + ending, document, packed.Bytes()}, err
}

func writeZip(w io.Writer, folder string, files []file) error {
	archive := zip.NewWriter(w)
	for _, f := range files {
		header := &zip.FileHeader{Name: folder + "/" + f.name, Method: zip.Deflate, Modified: dated}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.content); err != nil {
			return err
		}
	}
	return archive.Close()
}

func writeTarGz(w io.Writer, folder string, files []file) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		header := &tar.Header{Name: folder + "/" + f.name, Mode: int64(f.mode), Size: int64(len(f.content)), ModTime: dated}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(f.content); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}
