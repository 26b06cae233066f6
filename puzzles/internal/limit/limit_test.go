package limit

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

// timerless has a deadline that never fires, as in WebAssembly.
type timerless struct {
	context.Context
	deadline time.Time
}

func (c timerless) Deadline() (time.Time, bool) { return c.deadline, true }

func TestTheEarlierDeadlineHolds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		soon, late := timerless{ctx, time.Now().Add(time.Second)}, timerless{ctx, time.Now().Add(time.Hour)}
		free := Start(ctx, 0)
		clocks := []Clock{Start(ctx, time.Second), Start(soon, 0), Start(soon, time.Hour), Start(late, time.Second)}
		clocks = append(clocks, clocks[0].Fork())
		for _, want := range []string{"", OutOfTime} {
			for i := range clocks {
				if got := clocks[i].Stopped(); got != want {
					t.Errorf("clock %d after %v s: %q", i, free.Seconds(), got)
				}
			}
			time.Sleep(time.Second)
		}
		if free.Stopped() != "" || !free.ReportDue() || free.ReportDue() {
			t.Error("a clock with no limit should run on, and have one report due")
		}
		if cancel(); free.Stopped() != Interrupted {
			t.Errorf("cancelled: %q", free.Stopped())
		}
	})
}
