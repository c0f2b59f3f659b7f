package kit

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sync"
)

// compiler compiles the patterns of a kit, and keeps the first fault.
type compiler struct {
	parts map[string]string
	// done holds each expression once, since forms share many.
	done  map[string]*regexp.Regexp
	fault error
}

func (k *Kit) compile() error {
	c := &compiler{parts: maps.Clone(k.Patterns), done: map[string]*regexp.Regexp{}}
	c.compile(k.Dropped, k.PutOff, k.PutOffUnder, k.Absolute)
	c.compile(k.Topics...)
	for _, named := range k.NamedIn {
		c.compile(named.Folder)
	}
	for _, way := range k.Links {
		c.compile(way.Text, way.Except, way.Column, way.Unless, way.Under, way.NotUnder, way.SubjectColumn, way.Vague)
	}
	for _, own := range k.Kinds {
		c.compileKind(own)
	}
	return c.fault
}

func (c *compiler) compileKind(own *kind) {
	prefix, number, short := &pattern{source: own.Prefix}, &pattern{source: own.Number}, &pattern{source: own.Short}
	if c.compile(prefix, number, short); c.fault != nil {
		return
	}
	c.parts["id"] = fmt.Sprintf("(?:%s)(?P<n>%s)", prefix, number)
	c.parts["number"] = fmt.Sprintf("(?P<n>%s)", number)
	c.compile(own.Keeps, own.Resembles)
	c.compile(slices.Collect(maps.Values(own.Fields))...)
	c.compile(slices.Collect(maps.Values(own.MaybeFields))...)
	for _, f := range own.Defines {
		// Kinds may share a form, and each has its own {id}.
		f.Line = &pattern{source: f.Line.source, line: f.Line.line}
		c.compile(f.Line, f.Unless, f.File, f.Under, f.NotUnder, f.Having)
	}
	if own.Short != "" {
		own.citation = newCitationSyntax(prefix.String()+"|"+short.String(), number.String())
	} else {
		own.citation = newCitationSyntax(prefix.String(), number.String())
	}
}

var namedPart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{[a-z_]+\}`)
})

func (c *compiler) compile(patterns ...*pattern) {
	for _, p := range patterns {
		if p == nil || c.fault != nil {
			continue
		}
		source := c.expand(p.source, p.line, 0)
		compiled, err := c.done[source], error(nil)
		if compiled == nil {
			compiled, err = regexp.Compile(source)
		}
		if err != nil {
			c.fault = &Fault{Line: p.line, Observed: fmt.Sprintf("%q is no regular expression (%v)", p.source, err), Fix: "write it in the syntax of RE2"}
		}
		p.Regexp, c.done[source] = compiled, compiled
	}
}

// expand puts in the parts that a pattern names. Those may name others.
func (c *compiler) expand(source string, line, depth int) string {
	const deepest = 4
	return namedPart().ReplaceAllStringFunc(source, func(name string) string {
		part, isKnown := c.parts[name[1:len(name)-1]]
		if !isKnown || depth == deepest {
			c.fault = &Fault{Line: line, Observed: name + " is no pattern of the kit, or is made of itself", Fix: "define it under patterns"}
			return ""
		}
		return "(?:" + c.expand(part, line, depth+1) + ")"
	})
}
