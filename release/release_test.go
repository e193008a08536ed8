package main

import (
	"archive/zip"
	"bytes"
	"debug/buildinfo"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustSay(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%.2000s", want, text)
		}
	}
}

// in runs a command in a folder, and returns what it prints.
func in(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	said, err := output(cmd)
	check(t, err)
	return said
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(content)
}

// clone returns a clone of the files as they are now, committed or not, at the tag v1.2.3.
func clone(t *testing.T) string {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("this test needs git")
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	origin, cloned := t.TempDir(), t.TempDir()
	in(t, origin, "git", "init", "--bare")
	for _, args := range [][]string{{"add", "--all"}, {"commit", "--message", "Everything"}, {"tag", "v1.2.3"}} {
		in(t, "..", "git", append([]string{"--git-dir", origin, "--work-tree", ".", "-c", "user.name=Ann", "-c", "user.email=ann@example.org"}, args...)...)
	}
	in(t, cloned, "git", "clone", "file://"+filepath.ToSlash(origin), ".")
	return cloned
}

func TestTheLinuxArchivePlaysAWholeEvent(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can run it")
	}
	dist, elsewhere := t.TempDir(), t.TempDir()
	target, name := "linux/"+runtime.GOARCH, "bunco-v1.2.3-linux-"+runtime.GOARCH
	check(t, run(t.Context(), []string{"-version", "v1.2.3", "-targets", target, "-out", dist}))
	mustSay(t, in(t, dist, "sha256sum", "--strict", "-c", "SHA256SUMS"), name+".tar.gz: OK")
	in(t, elsewhere, "tar", "-xzf", filepath.Join(dist, name+".tar.gz"))
	program := filepath.Join(elsewhere, name, "bunco")
	mustSay(t, in(t, elsewhere, program, "--version"), "bunco v1.2.3")
	mustSay(t, read(t, elsewhere, name, "LICENSE"), read(t, "..", "LICENSE"))
	mustSay(t, read(t, elsewhere, name, "README.txt"), "v1.2.3", "./bunco")

	info, err := buildinfo.ReadFile(program)
	check(t, err)
	mustSay(t, info.String(), "CGO_ENABLED=0", "-trimpath=true", "modernc.org/sqlite")
	licences := read(t, elsewhere, name, "THIRD-PARTY-LICENSES.txt")
	mustSay(t, licences, "\nGo: LICENSE\n", "\nGo: PATENTS\n", "\nidiomorph: LICENSE\n", strings.TrimSpace(read(t, "..", "third_party", "fredoka", "LICENSE")))
	for _, module := range info.Deps {
		mustSay(t, licences, "\n"+module.Path+" "+module.Version+": ")
	}
	playAnEvent(t, program)

	t.Run("and a clone in another folder gives the same bytes", func(t *testing.T) {
		t.Chdir(clone(t))
		check(t, run(t.Context(), []string{"-targets", target}))
		if here, there := read(t, dist, "SHA256SUMS"), read(t, "dist", "SHA256SUMS"); here != there {
			t.Errorf("the sums are\n%s%s", here, there)
		}
	})
}

func TestAnInstallFromACloneOfAGitURLPlaysAWholeEvent(t *testing.T) {
	cloned, bin := clone(t), t.TempDir()
	t.Setenv("GOBIN", bin)
	// -buildvcs=auto is Go's default. The rest lets the build reuse what the release's build has compiled.
	t.Setenv("GOFLAGS", "-buildvcs=auto -trimpath")
	t.Setenv("CGO_ENABLED", "0")
	in(t, cloned, "go", "install", "./cmd/bunco")
	check(t, os.RemoveAll(cloned))
	program := filepath.Join(bin, "bunco")
	mustSay(t, in(t, bin, program, "--version"), "bunco v1.2.3")
	playAnEvent(t, program)
}

func TestAZipKeepsTheProgramExecutable(t *testing.T) {
	for target, c := range map[target]struct{ folder, program string }{
		{"darwin", "arm64"}:  {"bunco-1.0-macos-arm64", "bunco"},
		{"windows", "amd64"}: {"bunco-1.0-windows-amd64", "bunco.exe"},
	} {
		packed, err := target.pack("1.0", []byte("code"), []file{{"LICENSE", document, []byte("terms")}})
		check(t, err)
		archive, err := zip.NewReader(bytes.NewReader(packed.content), int64(len(packed.content)))
		check(t, err)
		content, err := fs.ReadFile(archive, c.folder+"/"+c.program)
		check(t, err)
		modes := []fs.FileMode{archive.File[0].Mode(), archive.File[1].Mode()}
		if packed.name != c.folder+".zip" || string(content) != "code" || !slices.Equal(modes, []fs.FileMode{0o755, 0o644}) {
			t.Errorf("%s holds %q, with modes %v", packed.name, content, modes)
		}
	}
}

func TestEachReadMeSpeaksOfItsOwnSystem(t *testing.T) {
	own := map[string]string{"windows": "Run anyway", "darwin": "Open Anyway", "linux": ".local/share"}
	for system := range own {
		text, err := target{os: system}.readMe("1.0")
		check(t, err)
		for other, words := range own {
			if bytes.Contains(text, []byte(words)) != (other == system) {
				t.Errorf("%q is for %s alone, and this is for %s:\n%s", words, other, system, text)
			}
		}
	}
}

func TestAWorkNeedsALicenceAndBringsItsNotices(t *testing.T) {
	root := t.TempDir()
	put := func(name string) {
		check(t, os.MkdirAll(filepath.Join(root, filepath.Dir(name)), 0o700))
		check(t, os.WriteFile(filepath.Join(root, name), []byte("text of "+name), 0o600))
	}
	for _, name := range []string{"NOTICE", "license.go", "used/LICENSE", "used/deeper/code.go", "unused/LICENSE"} {
		put(name)
	}
	works := map[string]work{"dice": {root, []string{filepath.Join(root, "used", "deeper")}}}
	if _, err := gather(works); err == nil || !strings.Contains(err.Error(), "dice has no licence") {
		t.Errorf("with no licence, got %v", err)
	}
	put("COPYING")
	text, err := gather(works)
	check(t, err)
	mustSay(t, string(text), "text of COPYING", "text of NOTICE", "text of used/LICENSE")
	if bytes.Count(text, []byte("text of")) != 3 {
		t.Errorf("it has more than those:\n%s", text)
	}
}

func TestBadFlagsAreRefused(t *testing.T) {
	for args, says := range map[string]string{"-targets plan9/386": `no target "plan9/386"`, "-version ../1": "like 1.2.0", "1.2.0": "not a flag"} {
		if err := run(t.Context(), strings.Fields(args)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v, want an error with %q", args, err, says)
		}
	}
}
