// Package parallel spreads work over the cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is the number of goroutines that Each may use.
func Workers() int { return runtime.GOMAXPROCS(0) }

// EachUntil is Each that starts no more work once the context is done, and then returns its error.
func EachUntil(ctx context.Context, count int, work func(worker, n int)) error {
	Each(count, func(worker, n int) {
		if ctx.Err() == nil {
			work(worker, n)
		}
	})
	return ctx.Err()
}

// Each calls work for 0 to count-1, with the number of the worker. A panic is raised again on the caller's goroutine,
// where it can be recovered.
func Each(count int, work func(worker, n int)) {
	var next atomic.Int64
	var fault atomic.Pointer[any]
	var group sync.WaitGroup
	for worker := range min(Workers(), count) {
		group.Go(func() {
			defer func() {
				if value := recover(); value != nil {
					fault.Store(&value)
				}
			}()
			for n := int(next.Add(1)) - 1; n < count; n = int(next.Add(1)) - 1 {
				work(worker, n)
			}
		})
	}
	group.Wait()
	if value := fault.Load(); value != nil {
		panic(*value)
	}
}

// InRuns is Each for very many small pieces of work. A worker takes a run of them at a time.
func InRuns(count int, work func(n int)) {
	const run = 1024
	Each((count+run-1)/run, func(_, first int) {
		for n := first * run; n < min(count, (first+1)*run); n++ {
			work(n)
		}
	})
}

// Start begins some work beside the caller's. wait returns its result, or raises its panic again.
func Start[T any](work func() T) (wait func() T) {
	wait = sync.OnceValue(work)
	go func() {
		defer func() { _ = recover() }() // wait has kept the panic.
		wait()
	}()
	return wait
}
