package lsp

import (
	"context"
	"maps"
	"reflect"
	"sync"
	"time"

	"go.lsp.dev/protocol"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
)

// longestReuse bounds how long a change on the disk can go unseen by a request, in an editor that watches no files.
const longestReuse = 2 * time.Second

// workspace is one project, with its open files.
type workspace struct {
	live     *service.Live
	encoding protocol.PositionEncodingKind
	// wake holds one signal at most, so that a burst of edits is audited once.
	wake chan struct{}

	// state guards the fields below it, and is never held for long.
	state   sync.Mutex
	buffers map[string]*buffer
	// changes counts the edits, and diskChanges those of them that were on the disk.
	changes, diskChanges int
	cancelLoad           context.CancelFunc

	// loading guards live.Load and the fields below it.
	loading                      sync.Mutex
	latest                       *snapshot
	changesSeen, diskChangesSeen int
	loadedAt                     time.Time
}

func newWorkspace(live *service.Live, encoding protocol.PositionEncodingKind) *workspace {
	return &workspace{live: live, encoding: encoding, wake: make(chan struct{}, 1), buffers: map[string]*buffer{}, cancelLoad: func() {}}
}

// setBuffer closes the file when text is nil.
func (w *workspace) setBuffer(name string, text *buffer) {
	w.change(func() {
		if text == nil {
			delete(w.buffers, name)
		} else {
			w.buffers[name] = text
		}
	})
}

func (w *workspace) diskChanged() { w.change(func() { w.diskChanges++ }) }

func (w *workspace) change(apply func()) {
	w.state.Lock()
	defer w.state.Unlock()
	apply()
	w.changes++
	w.cancelLoad()
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// current reads the project unless nothing changed. It returns nil when an edit overtakes it.
func (w *workspace) current(ctx context.Context) *snapshot {
	w.loading.Lock()
	defer w.loading.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	w.state.Lock()
	buffers, changes, diskChanges := maps.Clone(w.buffers), w.changes, w.diskChanges
	w.cancelLoad = cancel
	w.state.Unlock()

	if w.latest != nil && changes == w.changesSeen && time.Since(w.loadedAt) < longestReuse {
		return w.latest
	}
	if diskChanges != w.diskChangesSeen {
		w.live.ForgetGit()
	}
	read := w.load(ctx, buffers)
	if isCancelled(read.failure) {
		return nil
	}
	w.latest, w.changesSeen, w.diskChangesSeen, w.loadedAt = read, changes, diskChanges, time.Now()
	return read
}

// readable is current, and is nil too when the project could not be read.
func (w *workspace) readable(ctx context.Context) *snapshot {
	read := w.current(ctx)
	if read == nil || read.failure != nil {
		return nil
	}
	return read
}

// supposing reads the project as it would be with other buffers.
func (w *workspace) supposing(ctx context.Context, buffers map[string]*buffer) *snapshot {
	w.loading.Lock()
	defer w.loading.Unlock()
	return w.load(ctx, buffers)
}

// published is what the editor was last told about a file.
type published struct {
	diagnostics []protocol.Diagnostic
	buffer      *buffer
}

// publishChanges sends the diagnostics of each file in which they, or the text, changed.
func (w *workspace) publishChanges(ctx context.Context, client protocol.Client) {
	told := map[string]published{}
	for {
		select {
		case <-ctx.Done():
			return
		case <-w.wake:
		}
		read := w.current(ctx)
		if read == nil {
			continue
		}
		now := map[string]published{}
		for name := range told {
			now[name] = published{}
		}
		for name, diagnostics := range read.diagnostics() {
			now[name] = published{diagnostics, read.buffers[name]}
		}
		for name, news := range now {
			if news.buffer != told[name].buffer || !reflect.DeepEqual(news.diagnostics, told[name].diagnostics) {
				_ = client.PublishDiagnostics(ctx, read.paramsOf(name, news.diagnostics)) // A broken connection ends Serve.
			}
		}
		maps.DeleteFunc(now, func(_ string, news published) bool { return news.diagnostics == nil && news.buffer == nil })
		told = now
	}
}

func (s *snapshot) paramsOf(name string, diagnostics []protocol.Diagnostic) *protocol.PublishDiagnosticsParams {
	params := &protocol.PublishDiagnosticsParams{URI: s.address(name), Diagnostics: append([]protocol.Diagnostic{}, diagnostics...)}
	if open := s.buffers[name]; open != nil {
		params.Version = protocol.NewOptional(open.version)
	}
	return params
}
