package mcpserver

import (
	"context"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// These bound the memory: a running tool holds a whole project, and an open call may hold its answer.
const (
	mostRunningTools = 2
	mostOpenCalls    = 16
)

// inTurns makes a call of a tool wait while too many others run.
func inTurns(next mcp.MethodHandler) mcp.MethodHandler {
	running := make(chan struct{}, mostRunningTools)
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method != "tools/call" {
			return next(ctx, method, request)
		}
		select {
		case running <- struct{}{}:
			defer func() { <-running }()
			return next(ctx, method, request)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// openCalls are those that were read and have no answer yet.
type openCalls struct {
	changed *sync.Cond
	ids     map[jsonrpc.ID]bool
}

func newOpenCalls() *openCalls {
	return &openCalls{sync.NewCond(&sync.Mutex{}), map[jsonrpc.ID]bool{}}
}

// add waits for the answer to an earlier call with the same ID, since the server would refuse the later one.
func (c *openCalls) add(id jsonrpc.ID) {
	c.changed.L.Lock()
	defer c.changed.L.Unlock()
	for c.ids[id] {
		c.changed.Wait()
	}
	c.ids[id] = true
}

func (c *openCalls) remove(id jsonrpc.ID) {
	c.changed.L.Lock()
	defer c.changed.L.Unlock()
	delete(c.ids, id)
	c.changed.Broadcast()
}

func (c *openCalls) waitForRoom() { c.waitForAtMost(mostOpenCalls - 1) }

func (c *openCalls) waitForAll() { c.waitForAtMost(0) }

func (c *openCalls) waitForAtMost(count int) {
	c.changed.L.Lock()
	defer c.changed.L.Unlock()
	for len(c.ids) > count {
		c.changed.Wait()
	}
}
