package reader

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
)

// versionsKept is enough for a working tree beside its base revision, and keeps an editor's memory level.
const versionsKept = 2

// Cache keeps the results of Parse by content. Its zero value is empty, and it is safe for concurrent use.
type Cache struct {
	mutex sync.Mutex
	// byPath has the latest versions of each file, newest last.
	byPath map[string][]*version
}

// key is all that a parse depends on, but for the path.
type key struct {
	language, artifacts string
	isADR               bool
	content             [sha256.Size]byte
}

type version struct {
	key
	once sync.Once
	file *define.Gathered
}

// Parse parses a file unless it has that result already. language must differ when the parser's does.
// A nil cache always parses.
func (c *Cache) Parse(parser *Parser, language string, identity outline.Identity, saved []byte) *define.Gathered {
	if c == nil {
		return parser.Parse(identity, saved)
	}
	v := c.version(identity.Path, key{language, fmt.Sprintf("%d", identity.Artifacts), identity.IsADR, sha256.Sum256(saved)})
	v.once.Do(func() { v.file = parser.Parse(identity, saved) })
	return v.file
}

func (c *Cache) version(path string, wanted key) *version {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.byPath == nil {
		c.byPath = map[string][]*version{}
	}
	versions, found := c.byPath[path], &version{key: wanted}
	if n := slices.IndexFunc(versions, func(v *version) bool { return v.key == wanted }); n >= 0 {
		found = versions[n]
		versions = slices.Delete(versions, n, n+1)
	} else if len(versions) == versionsKept {
		versions = slices.Delete(versions, 0, 1)
	}
	c.byPath[path] = append(versions, found)
	return found
}
