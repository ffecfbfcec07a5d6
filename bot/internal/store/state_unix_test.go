//go:build unix

package store

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAnOldFileThatIsReadOnlyOpensAndRecovers(t *testing.T) {
	// Permissions do not bind root. This changes the whole process, so the test is not parallel.
	if os.Geteuid() == 0 {
		const nobody = 65534
		check(t, syscall.Seteuid(nobody))
		t.Cleanup(func() { check(t, syscall.Seteuid(0)) })
	}
	opensAndRecovers(t, ReadOnly, protectFile)
}

// protectFile makes a database and its folder read-only.
func protectFile(t *testing.T, path string) (unprotect func()) {
	check(t, os.Chmod(path, 0o400))
	check(t, os.Chmod(filepath.Dir(path), 0o500))
	unprotect = func() {
		check(t, os.Chmod(filepath.Dir(path), 0o700))
		check(t, os.Chmod(path, 0o600))
	}
	t.Cleanup(unprotect)
	return unprotect
}
