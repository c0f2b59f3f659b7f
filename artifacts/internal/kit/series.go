package kit

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file says in which scope the IDs of a file are unique. A scope is a name with a closing slash, or "".

// scopeOf is the scope in which a file defines items of a kind.
func (k *Kit) scopeOf(f *file, own *kind) string {
	name := strings.TrimPrefix(f.Path, k.Unscoped)
	switch own.Scope {
	case inFile:
		return strings.TrimSuffix(name, path.Ext(name)) + "/"
	case inFolder:
		return strings.TrimPrefix(path.Dir(name)+"/", "./")
	}
	return f.scopes[own.Series]
}

func (k *Kit) topicOf(name string) string {
	for _, topic := range k.Topics {
		if match := topic.FindStringSubmatch(strings.ToLower(name)); match != nil {
			return match[len(match)-1]
		}
	}
	return ""
}

// run is the items of some kinds that share one numbering, such as those of a second PRD.
type run struct {
	scope, topic string
	texts        map[itemKey]wordSet
}

// assignRuns lets each file join the run that it restates, or start one where it gives the same IDs to other items.
func assignRuns(files []*file, seriesName string) {
	var runs []*run
	for _, f := range files {
		texts := map[itemKey]wordSet{}
		for _, rec := range f.records {
			if key := rec.kind.keyOf("", rec.number); rec.kind.Series == seriesName && texts[key] == nil {
				texts[key] = wordsOf(rec.title)
			}
		}
		if len(texts) == 0 {
			continue
		}
		joined := runFor(runs, f.topic, texts)
		if joined == nil {
			joined = &run{topic: f.topic, texts: map[itemKey]wordSet{}}
			if len(runs) > 0 {
				joined.scope = f.topic + "/"
			}
			runs = append(runs, joined)
		}
		f.scopes[seriesName] = joined.scope
		for key, text := range texts {
			if joined.texts[key] == nil {
				joined.texts[key] = text
			}
		}
	}
	for _, f := range files {
		if _, isKnown := f.scopes[seriesName]; !isKnown && runOfTopic(runs, f.topic) != nil {
			f.scopes[seriesName] = runOfTopic(runs, f.topic).scope
		}
	}
}

// runFor returns nil for a file that starts a run.
func runFor(runs []*run, topic string, texts map[itemKey]wordSet) *run {
	var best *run
	mostAlike, mostClashes := 0, 0
	for _, candidate := range runs {
		alike, clashes := 0, 0
		for key, text := range texts {
			if other := candidate.texts[key]; other != nil && text.overlap(other) >= sameSubject {
				alike++
			} else if other != nil {
				clashes++
			}
		}
		if alike > mostAlike && alike > clashes {
			best, mostAlike = candidate, alike
		}
		mostClashes = max(mostClashes, clashes)
	}
	best = cmp.Or(best, runOfTopic(runs, topic))
	// One clash is more likely an item that was renamed.
	if best != nil || len(runs) == 0 || topic != "" && mostClashes > 1 {
		return best
	}
	return runs[0]
}

func runOfTopic(runs []*run, topic string) *run {
	n := slices.IndexFunc(runs, func(r *run) bool { return r.topic == topic })
	if n < 0 {
		// A folder may add a date to the topic.
		n = slices.IndexFunc(runs, func(r *run) bool {
			return strings.HasPrefix(r.topic, topic+"-20") || strings.HasPrefix(topic, r.topic+"-20")
		})
	}
	if n < 0 || topic == "" {
		return nil
	}
	return runs[n]
}

// The shares of their words by which two texts are about the same thing, and by which one is a copy of the other.
const (
	sameSubject = 0.5
	sameText    = 0.8
)

// wordSet holds the stems of a text's words, and the single characters of a script that has no spaces.
type wordSet map[string]bool

// fillers are the words that most requirements have.
const fillers = "the and for can with user users syste shall must shoul able their that from"

func wordsOf(text string) wordSet {
	const stemLength, shortest = 5, 3
	set := wordSet{}
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), isBreak) {
		letters := []rune(word)
		if slices.ContainsFunc(letters, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) }) {
			for _, letter := range letters {
				set[string(letter)] = true
			}
		} else if stem := string(letters[:min(len(letters), stemLength)]); (len(stem) >= shortest || words.IsDigit(stem[0])) && !words.Among(stem, fillers) {
			set[stem] = true
		}
	}
	return set
}

// overlap is the share of the shorter text's words that the other has too. An empty text agrees with any.
func (w wordSet) overlap(other wordSet) float64 {
	shared, fewest := 0, min(len(w), len(other))
	if fewest == 0 {
		return 1
	}
	for word := range w {
		if other[word] {
			shared++
		}
	}
	return float64(shared) / float64(fewest)
}
