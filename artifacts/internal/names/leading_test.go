package names

import "testing"

func TestMarkedAtStart(t *testing.T) {
	for line, want := range map[string]string{
		"**Ticket Shop** sells": "Ticket Shop",
		"__Gate__ opens":        "Gate",
		"[Pier](pier.md) waits": "Pier",
		"`ramp-api` lowers it":  "ramp-api",
		"The **Gate** opens":    "",
		"**never closed":        "",
		"[x] done":              "",
	} {
		got := MarkedAtStart(line)
		if got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestSubjectOf(t *testing.T) {
	for text, want := range map[string]string{
		"Gate Reader scans every ticket.":        "Gate Reader",
		"The purser counts the cash.":            "The purser",
		"Head of Sales wants full ferries.":      "Head of Sales",
		"Deckhand, who ties the ropes.":          "Deckhand",
		"Purser and crew count the cash.":        "Purser",
		"Harbour Traffic Control Board and":      "",
		"Gate Reader":                            "",
		"Harbour Traffic Control Message Broker": "",
		"":                                       "",
	} {
		got := SubjectOf(text)
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
