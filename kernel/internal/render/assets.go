package render

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/labyrinth-keeper/labyrinth/kernel/internal/depot"
)

// library is an npm package whose files go into pages.
type library struct {
	name, version string
	sha512        string // of its archive, as npm's "integrity" gives it
	files         []string
}

var (
	// This build of MathJax draws with SVG and has all of TeX's extensions, so it loads nothing.
	mathJax = library{
		name: "mathjax", version: "3.2.2",
		sha512: "Bt+SSVU8eBG27zChVewOicYs7Xsdt40qm4+UpHyX7k0/O9NliPc+x77k1/FEsPsjKPZGJvtRZM1vO+geW0OhGw==",
		files:  []string{"es5/tex-svg-full.js"},
	}
	reveal = library{
		name: "reveal.js", version: "5.2.1",
		sha512: "r7//6mIM5p34hFiDMvYfXgyjXqGRta+/psd9YtytsgRlrpRzFv4RbH76TXd2qD+7ZPZEbpBDhdRhJaFgfQ7zNQ==",
		files:  []string{"dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js"},
	}
)

const licenceFile = "LICENSE"

// carry adds a library to the document, with its licence, which must go wherever it does.
func (doc *document) carry(ctx context.Context, d depot.Depot, lib library) error {
	dir, err := d.Make(ctx, lib.item(), func(dir string) error { return lib.fetch(ctx, d, dir) })
	if err != nil {
		return fmt.Errorf("the page needs %s, which is fetched once: %w", lib.name, err)
	}
	for _, name := range append([]string{licenceFile}, lib.files...) {
		data, err := os.ReadFile(filepath.Join(dir, path.Base(name)))
		if err != nil {
			return err
		}
		switch path.Ext(name) {
		case ".css":
			doc.Styles = append(doc.Styles, template.CSS(data))
		case ".js":
			doc.Scripts = append(doc.Scripts, template.JS(insideScript.Replace(string(data))))
		default:
			doc.Scripts = append(doc.Scripts, template.JS(fmt.Sprintf("/* %s %s\n%s*/", lib.name, lib.version, data)))
		}
	}
	return nil
}

// insideScript respells, as the HTML standard advises, what would end a script element early or late.
var insideScript = strings.NewReplacer("</script", `\x3C/script`, "<script", `\x3Cscript`, "<!--", `\x3C!--`)

func (lib library) item() string { return "assets/" + lib.name + "-" + lib.version }

func (lib library) fetch(ctx context.Context, d depot.Depot, dir string) error {
	npm, err := d.Need(ctx, depot.Npm)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	d.Sayf("Fetching %s %s with npm into %s", lib.name, lib.version, dir)
	cmd := depot.Command(ctx, npm, "pack", "--ignore-scripts", "--prefer-offline", "--fetch-retries=0", lib.name+"@"+lib.version)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "PATH="+filepath.Dir(npm)+string(os.PathListSeparator)+os.Getenv("PATH")) // for its node
	if err := d.Run(ctx, "Fetching "+lib.name, cmd); err != nil {
		return err
	}
	packed := filepath.Join(dir, lib.name+"-"+lib.version+".tgz")
	archive, err := os.ReadFile(packed)
	if err != nil {
		return err
	}
	return errors.Join(lib.unpack(archive, dir), os.Remove(packed))
}

func (lib library) unpack(archive []byte, dir string) error {
	if sum := sha512.Sum512(archive); base64.StdEncoding.EncodeToString(sum[:]) != lib.sha512 {
		return fmt.Errorf("what npm fetched is not the %s %s that was published: its checksum differs", lib.name, lib.version)
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return err
	}
	for files := tar.NewReader(unzipped); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		name := strings.TrimPrefix(header.Name, "package/")
		if name != licenceFile && !slices.Contains(lib.files, name) {
			continue
		}
		data, err := io.ReadAll(files)
		if err != nil {
			return err
		}
		if err := depot.WriteFile(filepath.Join(dir, path.Base(name)), data, 0o644); err != nil {
			return err
		}
	}
}
