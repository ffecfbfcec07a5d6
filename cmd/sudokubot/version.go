package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version reports what the Go toolchain recorded: a tag, or the commit's date
// and hash, with "+dirty" for uncommitted changes.
func version() string {
	built := "(no version recorded)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		built = info.Main.Version
	}
	return fmt.Sprintf("%s %s %s/%s", built, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
