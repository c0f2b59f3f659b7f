package survey

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// lookAlikes are the prefixes of things that stand among requirements and are none, and of standards and priorities.
const lookAlikes = "A AS ASM ASMP ASSUMP ASSUMPTION RSK RISK Q OQ ISS ISSUE DEP UC TASK KPI SC OOS NOTE TODO TBD ISO IEC RFC AES SHA UTF TLS HTTP P V"

// belief is what the records of a project show of its numberings.
type belief struct {
	// numbers counts the different IDs of each prefix and kind.
	numbers map[numbering]*tally
	// inOwnSection holds the series that stand in the section of the kind that their prefix says.
	inOwnSection map[string]bool
	// hasOthers holds the kinds that have records with any prefix but that of a BR.
	hasOthers kinds.Set
	// hasOwnPrefix holds the kinds that some record has the prefix of. codes holds the first parts of those IDs.
	hasOwnPrefix kinds.Set
	codes        map[string]bool
	// hasNear holds the kinds with a record right under the heading that tells, and isNear the numberings of those.
	hasNear kinds.Set
	isNear  map[numbering]bool
}

type numbering struct {
	prefix string
	told   *kinds.Kind
}

type tally struct {
	keys                map[string]bool
	hasFirst, hasPadded bool
}

// believed keeps the records whose heading is to be believed, and those whose prefix says the same.
func believed(all []record, settings Settings) []record {
	b := belief{numbers: map[numbering]*tally{}, inOwnSection: map[string]bool{}, codes: map[string]bool{}, isNear: map[numbering]bool{}}
	for _, r := range all {
		b.learnFrom(r)
	}
	return slices.DeleteFunc(all, func(r record) bool {
		switch {
		case r.prefixSays == r.told.ID:
			return false
		case settings.decides(r.key), b.isBesideOwnPrefix(r), b.isOnlyInSubsection(r):
			return true
		case r.prefixSays == artifacts.NoKind:
			return !b.isNumbering(r)
		}
		return !b.prefixYields(r)
	})
}

func (b *belief) learnFrom(r record) {
	key := numbering{r.prefix(), r.told}
	if b.numbers[key] == nil {
		b.numbers[key] = &tally{keys: map[string]bool{}}
	}
	if !r.isFar && !r.isVague && !words.Among(r.prefix(), lookAlikes) {
		b.isNear[key] = true
		b.hasNear.Add(r.told.ID)
	}
	count := b.numbers[key]
	count.keys[r.key] = true
	count.hasFirst, count.hasPadded = count.hasFirst || ids.Ordinal(r.key) == 1, count.hasPadded || r.isPadded
	if r.prefixSays == r.told.ID {
		b.inOwnSection[r.series()], b.codes[r.prefix()] = true, true
		b.hasOwnPrefix.Add(r.told.ID)
	}
	if r.prefixSays == r.told.ID || r.prefixSays == artifacts.NoKind && !words.Among(r.prefix(), lookAlikes) {
		b.hasOthers.Add(r.told.ID)
	}
}

// isBesideOwnPrefix is true of a second series, in a project that writes FR for its FRs, unless the nearest heading
// names the kind. A team seldom has two prefixes for one thing, so chain.all-read asks about it.
func (b *belief) isBesideOwnPrefix(r record) bool {
	return b.hasOwnPrefix.Has(r.told.ID) && !b.codes[r.prefix()] && (r.isVague || r.isFar)
}

// isOnlyInSubsection is true of ERR-1 under "Error codes", where other IDs stand right under the heading that tells.
func (b *belief) isOnlyInSubsection(r record) bool {
	return r.isFar && !r.isVague && r.told.Home <= artifacts.PRD && b.hasNear.Has(r.told.ID) && !b.isNear[numbering{r.prefix(), r.told}]
}

// isNumbering tells REQ-1 and REQ-2 from a lone S3 or X-509.
func (b *belief) isNumbering(r record) bool {
	count := b.numbers[numbering{r.prefix(), r.told}]
	switch {
	case words.Among(r.prefix(), lookAlikes):
		return false
	case r.isLoose:
		return count.hasFirst && len(count.keys) > 1
	}
	return count.hasFirst || count.hasPadded || len(count.keys) > 2 || r.series() == r.key && len(count.keys) > 1
}

func (b *belief) prefixYields(r record) bool {
	isRequirement := r.told.ID == artifacts.FR || r.told.ID == artifacts.NFR
	prefixKind, _ := r.file.Language.IDs.Prefix(r.prefix())
	hasCode := prefixKind == artifacts.NoKind
	switch {
	case !isRequirement || b.inOwnSection[r.series()] || !prefixYields.On():
		return false
	case r.prefixSays == artifacts.BR:
		return !r.isVague && !b.hasOthers.Has(r.told.ID) && !b.isPlainBRBesideFRs(r)
	case r.prefixSays == artifacts.Feature:
		return !b.hasOthers.Has(r.told.ID) && !r.isLoose
	}
	namesItsKind := slices.Contains([]artifacts.Kind{artifacts.BO, artifacts.BRU, artifacts.FR, artifacts.NFR, artifacts.AC, artifacts.TC}, r.prefixSays)
	// A team may well have chosen SEC for a subject of its requirements, and any letters after the code of a document.
	return r.prefixSays == artifacts.SEC && !b.hasOwnPrefix.Has(r.told.ID) || hasCode && !namesItsKind
}

// isPlainBRBesideFRs keeps a BRD's one numbering whole, where a later document has the FRs.
func (b *belief) isPlainBRBesideFRs(r record) bool {
	return r.series() == "BR-" && b.hasOthers.Has(artifacts.FR)
}
