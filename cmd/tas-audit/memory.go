package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// makeRoomForLinking is for a process that ends after one audit. Parsing leaves much garbage. Linking and the gates
// then take one and a half times the memory that is left, and keep nearly all of it. A collection in that time would
// cost a twentieth of the audit and free little, so one is made before it, on the idle core, and the next is put off.
func makeRoomForLinking(withBase bool) {
	if os.Getenv("GOGC") != "" {
		return // The user has chosen.
	}
	roomyPercent := 250
	if withBase {
		roomyPercent = 400 // The two revisions share their parsed files, and each is linked.
	}
	usual := debug.SetGCPercent(roomyPercent)
	go func() {
		runtime.GC()
		// This is garbage at once, so the next collection brings the usual pace back.
		runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}()
}
