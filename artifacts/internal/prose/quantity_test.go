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
		{"", NoQuantity, ""},
	} {
		got, vague := MeasureIn(words.Builtin(), c.text)
		if got != c.want || vague != c.vague {
			t.Errorf("%q: got %d and %q, want %d and %q", c.text, got, vague, c.want, c.vague)
		}
	}
}
