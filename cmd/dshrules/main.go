// Command dshrules makes the rules of other coding agents work in DeepSeek Harness.
package main

import (
	"os"
	"runtime/debug"
)

func main() {
	// A run is short and keeps most of what it reads, so early collections only cost time.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}
