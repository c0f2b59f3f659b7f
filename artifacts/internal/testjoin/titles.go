package testjoin

import (
	"slices"
	"strings"
)

// listing is one way in which a runner may report a source test.
type listing struct {
	test *sourceTest
	// file is where it runs, which for an inherited test is not where it is written.
	file  *sourceFile
	title phrase
	// groups are the patterns of the classes or blocks around it, and classes the names of those classes in lower case.
	groups  []phrase
	classes []string
	form    form
}

// form says where in a result's name a title may start.
type form uint8

const (
	freeText    form = iota // anywhere: the words before it may be its groups, or the runner's own
	function                // at the start, or after its class
	goFunction              // at the start
	suiteMethod             // after the name of whichever Go test runs the suite
)

// family is the source tests of a scope that results cannot tell apart, which is nearly always just one.
type family struct {
	listing
	members []*sourceTest
	// byFile is built when it is first needed.
	byFile map[*sourceFile][]*sourceTest
	// results are those that are known to belong to some member, but not to which.
	results []*result
	// exact holds the files whose whole address the results give.
	exact []*sourceFile
}

// titleIndex is a tree of titles, word by word, so that finding a result's test takes the same time however many there are.
type titleIndex struct {
	edges map[edge]*titleNode
	root  *titleNode
}

type edge struct {
	from *titleNode
	word string
}

// titleNode holds the tests whose title ends at it.
type titleNode struct {
	families []*family
	// all stands for every family, for a result that names the groups of none.
	all *family
	// byWord lists many families under the rarest word of their groups, and under "" those that have none.
	byWord  map[string][]*family
	hasWild bool
}

type familyKey struct {
	node   *titleNode
	groups string
	form   form
}

func (s *scope) index() *titleIndex {
	if s.titles != nil {
		return s.titles
	}
	s.titles = &titleIndex{edges: map[edge]*titleNode{}, root: &titleNode{}}
	families := map[familyKey]*family{}
	for _, file := range s.files {
		for _, listed := range file.listings() {
			node := s.titles.nodeOf(listed.title)
			key := familyKey{node, groupsKey(listed.groups), listed.form}
			if families[key] == nil {
				families[key] = &family{listing: listed, exact: s.whole}
				node.families = append(node.families, families[key])
			}
			families[key].add(listed.test)
		}
	}
	return s.titles
}

func groupsKey(groups []phrase) string {
	var key strings.Builder
	for _, group := range groups {
		key.WriteString(strings.Join(group, " ") + "\n")
	}
	return key.String()
}

func (f *family) add(test *sourceTest) {
	if len(f.members) == 0 || f.members[len(f.members)-1] != test {
		f.members = append(f.members, test)
	}
}

func (f *family) in(file *sourceFile) []*sourceTest {
	if f.byFile == nil {
		f.byFile = map[*sourceFile][]*sourceTest{}
		for _, member := range f.members {
			f.byFile[member.file] = append(f.byFile[member.file], member)
		}
	}
	return f.byFile[file]
}

func (x *titleIndex) nodeOf(title phrase) *titleNode {
	node := x.root
	for _, word := range title {
		step := edge{node, word}
		if x.edges[step] == nil {
			x.edges[step] = &titleNode{}
		}
		node.hasWild = node.hasWild || word == anyWords
		node = x.edges[step]
	}
	return node
}

// walkState is a node of the tree, and the index of the next word.
type walkState struct {
	node *titleNode
	at   int
}

// titlesFrom calls visit with each title that the words open with from an index on, and the index after it.
func (x *titleIndex) titlesFrom(name phrase, start int, visit func(node *titleNode, end int)) {
	var tried map[walkState]bool
	var walk func(node *titleNode, at int)
	walk = func(node *titleNode, at int) {
		if len(node.families) > 0 {
			visit(node, at)
		}
		if at < len(name) && x.edges[edge{node, name[at]}] != nil {
			walk(x.edges[edge{node, name[at]}], at+1)
		}
		if !node.hasWild {
			return
		}
		if tried == nil {
			tried = map[walkState]bool{}
		}
		for state := (walkState{x.edges[edge{node, anyWords}], at}); state.at <= len(name) && !tried[state]; state.at++ {
			tried[state] = true
			walk(state.node, state.at)
		}
	}
	walk(x.root, start)
}

// fewFamilies is as many as are simply all compared with a result.
const fewFamilies = 8

// candidates gives the families whose groups may be among some words.
func (n *titleNode) candidates(context phrase) []*family {
	if len(n.families) <= fewFamilies {
		return n.families
	}
	if n.byWord == nil {
		n.listByRarestWord()
	}
	found := slices.Clone(n.byWord[""])
	for _, word := range context {
		found = append(found, n.byWord[word]...)
	}
	if len(found) == 0 {
		return n.families[:1]
	}
	return found
}

func (n *titleNode) listByRarestWord() {
	counts := map[string]int{}
	for _, f := range n.families {
		for _, word := range slices.Concat(f.groups...) {
			counts[word]++
		}
	}
	n.byWord = map[string][]*family{}
	for _, f := range n.families {
		rarest := ""
		for _, word := range slices.Concat(f.groups...) {
			if word != anyWords && (rarest == "" || counts[word] < counts[rarest]) {
				rarest = word
			}
		}
		n.byWord[rarest] = append(n.byWord[rarest], f)
	}
}

func (n *titleNode) everyFamily() *family {
	if n.all == nil {
		n.all = &family{listing: n.families[0].listing, exact: n.families[0].exact}
		seen := map[*sourceTest]bool{}
		for _, f := range n.families {
			for _, member := range f.members {
				if !seen[member] {
					seen[member], n.all.members = true, append(n.all.members, member)
				}
			}
		}
	}
	return n.all
}
