// Package atomicfile writes a file whole or not at all.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
)

// Write gives path what fill writes, but only if fill succeeds. A process that
// is killed meanwhile leaves a file that ends in ".partial".
func Write(path string, fill func(io.Writer) error) error {
	// os.CreateTemp would shut out the other users of a shared folder.
	f, err := os.OpenFile(path+"."+rand.Text()[:8]+".partial", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(f.Name()) }()
	if err = fill(f); err != nil {
		_ = f.Close()
		return err
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}
