package parallel

import "testing"

func TestStartedWorkGivesItsResultOrItsPanic(t *testing.T) {
	if got := Start(func() int { return 7 })(); got != 7 {
		t.Errorf("got %d", got)
	}
	defer func() {
		if fault := recover(); fault != "broken" {
			t.Errorf("recovered %v", fault)
		}
	}()
	Start(func() int { panic("broken") })()
}
