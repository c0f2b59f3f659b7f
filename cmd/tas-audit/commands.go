package main

import "github.com/alecthomas/kong"

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	SkillCoverage skillCoverageCommand `cmd:"" help:"Measure which constraints of a skill its recorded runs exercised."`
}
