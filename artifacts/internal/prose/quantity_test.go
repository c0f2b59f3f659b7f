package prose

import (
	"testing"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

func TestMeasureIn(t *testing.T) {
	for _, c := range []struct {
		text  string
		want  Quantity
		vague string
	}{
		{"sold within 2 seconds", Measure, ""},
		{"up 99.5% of the time", Measure, ""},
		{"fast: 300ms", Measure, "fast"},
		{"ready by 06:30", Measure, ""},
		{"at most three retries", Measure, ""},
		{"5 or fewer", Measure, ""},
		{"meets WCAG", Measure, ""},
		{"trong 2 giây", Measure, ""},
		{"holds 2000 cars", Count, ""},
		{"fast with 40 gates open", Count, "fast"},
		{"fast for up to 40 gates", Count, "fast"},
		{"reliable by 2031", NoQuantity, "reliable"},
		{"easy from 2030-04-01", NoQuantity, "easy"},
		{"ready on 4 March", NoQuantity, ""},
		{"smooth in 1.2.3", NoQuantity, "smooth"},
		{"runs on Android 12", NoQuantity, ""},
		{"quick, see §4", NoQuantity, "quick"},
		{"ổn định vào năm 2031", NoQuantity, "ổn định"},
		{"cookies have the Secure flag", NoQuantity, ""},
		{"set `secure` on cookies", NoQuantity, ""},
		{"Secure payments", NoQuantity, "Secure"},
		{"a crossing costs $5", Measure, ""},
		{"queue length < 5", Measure, ""},
		{"giá 1.000.000 đồng", Measure, ""},
		{"up 99% of the time; pages are fast", Measure, "fast"},
		{"100% of cookies have the Secure flag", Measure, ""},
		{"by 2031 40 gates open", Count, ""},
		{"fast from the 2nd visit", Count, "fast"},
		{"the gates number 40. Days are long", Count, ""},
		{"the gates number 40. March is busy", Count, ""},
		{"seats 40 under cover", Count, ""},
		{"holds 40 cars under cover", Count, ""},
		{"in each release, 40 gates open", Count, ""},
		{"keeps 40 release builds", Count, ""},
		{"carries 1500 people", Count, ""},
		{"Deck load: Holds 40 cars", Count, ""},
		{"easy from 01/04/2030", NoQuantity, "easy"},
		{"by 2031, gates are reliable", NoQuantity, "reliable"},
		{"May 4 is the first day", NoQuantity, ""},
		{"on Android, 12 gates open", Count, ""},
		{"Very Fast Boarding", NoQuantity, "Fast"},
		{"boarding is FAST", NoQuantity, "FAST"},
		{"pages open fast on 4G", NoQuantity, "fast"},
		{"pages open in 2 s on 4G", Measure, ""},
		{"as clause 5 says", NoQuantity, ""},
		{"", NoQuantity, ""},
	} {
		got, vague := MeasureIn(words.Builtin(), c.text)
		if got != c.want || vague != c.vague {
			t.Errorf("%q: got %d and %q, want %d and %q", c.text, got, vague, c.want, c.vague)
		}
	}
}
