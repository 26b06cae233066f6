// Package textfile reads text as editors and spreadsheets really save it.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Load returns the decoded text of a file of at most limit bytes.
func Load(path string, limit int64) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	tooBig := fmt.Errorf("%s: the file is larger than the limit of %d MB", path, limit>>20)
	if info, err := f.Stat(); err == nil && info.Size() > limit {
		return "", tooBig
	}
	// A pipe has no size to ask for.
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if err != nil {
		return "", err
	}
	if int64(len(data)) > limit {
		return "", tooBig
	}
	text, err := Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// Decode turns UTF-8, UTF-16, UTF-32 or Windows-1252 into UTF-8 with no byte
// order mark and with "\n" ending each line.
func Decode(data []byte) (string, error) {
	if enc := sniff(data); enc != nil {
		var err error
		if data, err = enc.NewDecoder().Bytes(data); err != nil {
			return "", fmt.Errorf("the text cannot be decoded: %w", err)
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("this is a binary file, not text: unpack it, or save it as plain text")
	}
	text := strings.TrimLeft(string(data), "\uFEFF")
	text = strings.TrimSuffix(text, "\x1a") // DOS end-of-file mark
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	return text, nil
}

// sniff returns nil for UTF-8.
func sniff(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe"), len(data) >= 4 && data[0] != 0 && data[1] == 0 && data[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xfe\xff"), len(data) >= 4 && data[0] == 0 && data[1] != 0 && data[2] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case !utf8.Valid(data):
		return charmap.Windows1252
	}
	return nil
}
