package main

import (
	"runtime/debug"
	"testing"
)

func TestTheVersionHasTheCommitOnce(t *testing.T) {
	clone := []debug.BuildSetting{{Key: "vcs.revision", Value: "0123456789abcdef0123"}}
	for module, want := range map[string]string{
		"":                                   "(devel)+0123456789ab",
		"v1.2.0":                             "v1.2.0+0123456789ab",
		"v1.2.0+dirty":                       "v1.2.0+dirty.0123456789ab",
		"v0.0.0-20260101000000-0123456789ab": "v0.0.0-20260101000000-0123456789ab",
	} {
		if got := versionOf(&debug.BuildInfo{Main: debug.Module{Version: module}, Settings: clone}); got != want {
			t.Errorf("%q gives %q, want %q", module, got, want)
		}
	}
	if got := versionOf(&debug.BuildInfo{Main: debug.Module{Version: "v1.2.0"}}); got != "v1.2.0" {
		t.Errorf("with no clone it is %q", got)
	}
}
