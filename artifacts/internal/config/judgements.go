package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

const writeItWithJudge = "write the entry with tas-audit judge"

// ParseJudgements reads tas-judgements.yaml, which may be empty. Its error is a Problem.
func ParseJudgements(file string, data []byte) (all []artifacts.Judgement, err error) {
	c, text := &Config{Settings: artifacts.Settings{File: file}}, []byte(decode.Text(data))
	list, err := yamltree.Parse(file, text)
	if err != nil {
		return nil, err
	}
	if !yamltree.IsNull(list) && list.Kind != yaml.SequenceNode {
		return nil, c.problem(list, "it is not a list of judgements", "start each entry with a dash, as tas-audit judge does")
	}
	if err := c.refuseRest(text); err != nil {
		return nil, err
	}
	for _, node := range list.Content {
		judgement, err := c.readJudgement(node)
		if err != nil {
			return nil, err
		}
		all = append(all, judgement)
	}
	return all, nil
}

// refuseRest is for entries after a --- or a closed list, which the parser would leave out in silence.
func (c *Config) refuseRest(text []byte) error {
	var first, rest yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	_ = decoder.Decode(&first) // It was parsed before.
	err := decoder.Decode(&rest)
	if errors.Is(err, io.EOF) || err == nil && yamltree.IsNull(rest.Content[0]) {
		return nil
	}
	if err != nil {
		rest.Line = bytes.Count(bytes.TrimSpace(text), []byte("\n")) + 1
	}
	return c.problem(&rest, "text follows the end of the list", "keep all entries in one list, with no --- or [] before them")
}

func (c *Config) readJudgement(node *yaml.Node) (artifacts.Judgement, error) {
	j, verdict := artifacts.Judgement{At: c.at(node)}, ""
	fields := []field{{"check", &j.Check}, {"item", &j.Item}, {"verdict", &verdict}, {"by", &j.By}, {"date", &j.Date}, {"reason", &j.Reason}, {"digest", &j.Digest}}
	if err := c.readEntry(node, "a judgement", fields, len(fields)); err != nil {
		return j, err
	}
	j.Holds = verdict == "holds"
	switch {
	case verdict != j.Verdict():
		return j, c.problem(node, fmt.Sprintf("a judgement's verdict is %q", verdict), "write holds or fails")
	case !isDate(j.Date):
		return j, c.problem(node, fmt.Sprintf("a judgement's date is %q", j.Date), "write the date as 2027-03-31")
	case !isDigest(j.Digest):
		return j, c.problem(node, fmt.Sprintf("a judgement's digest is %q", j.Digest), writeItWithJudge)
	}
	return j, nil
}

// field is a key of a waiver or a judgement, and where its value goes.
type field struct {
	key   string
	value *string
}

// readEntry reads a mapping of texts. The first so many fields are required.
func (c *Config) readEntry(node *yaml.Node, name string, fields []field, required int) error {
	var keys []string
	for _, f := range fields {
		keys = append(keys, f.key)
	}
	err := c.each(yamltree.Resolve(node), name, func(key, value *yaml.Node) error {
		n := slices.Index(keys, key.Value)
		if n < 0 {
			return c.problem(key, fmt.Sprintf("%s has no key %q", name, key.Value), "use "+inWords(keys)+"; quote a reason that holds a comma")
		}
		if !yamltree.IsNull(value) {
			*fields[n].value = strings.TrimSpace(value.Value)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, f := range fields[:required] {
		if *f.value == "" {
			return c.problem(node, name+" has no "+f.key, "give its "+inWords(keys[:required]))
		}
	}
	return nil
}

func inWords(keys []string) string {
	return strings.Join(keys[:len(keys)-1], ", ") + " and " + keys[len(keys)-1]
}

func isDate(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}

// isDigest accepts any version, so that an entry of a later release lapses here and does not stop the audit.
func isDigest(text string) bool {
	version, sum, _ := strings.Cut(text, ":")
	number, isVersion := strings.CutPrefix(version, "v")
	return isVersion && number != "" && strings.Trim(number, "0123456789") == "" && sum != "" && strings.Trim(sum, "0123456789abcdef") == ""
}
