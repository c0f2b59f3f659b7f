package main

import (
	"cmp"
	"runtime/debug"
	"strings"
)

// release is set by the linker in a release build.
var release string

func version() string {
	if release != "" {
		return release
	}
	build, _ := debug.ReadBuildInfo()
	return versionOf(cmp.Or(build, &debug.BuildInfo{}))
}

// versionOf adds the commit of a build from a clone, unless Go has put it in the version. The result is one word.
func versionOf(build *debug.BuildInfo) string {
	const commitDigits = 12
	name, commit := cmp.Or(build.Main.Version, "(devel)"), ""
	for _, setting := range build.Settings {
		if setting.Key == "vcs.revision" {
			commit = setting.Value[:min(len(setting.Value), commitDigits)]
		}
	}
	switch {
	case strings.Contains(name, commit):
		return name
	case strings.Contains(name, "+"):
		return name + "." + commit
	}
	return name + "+" + commit
}
