package evidence

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

func TestEncodingChangesNothing(t *testing.T) {
	for _, example := range examples(t) {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(example.input, "UTF-8", "UTF-16", 1))
		for name, input := range map[string]string{
			"BOM": "\ufeff" + example.input, "UTF-16": wide, "trailing log": example.input + "npm notice done\n",
			"CRLF": strings.ReplaceAll(example.input, "\n", "\r\n"), "CR": strings.ReplaceAll(example.input, "\n", "\r"),
		} {
			if report, err := Read("report", []byte(input)); err != nil || describe(report) != example.want {
				t.Errorf("%s with %s: %v, %v", example.name, name, report, err)
			}
		}
		report, err := Read("report", []byte("\n> shop@1.0.0 audit\n[WARN] old lockfile\n\n"+example.input))
		if err != nil || strings.Count(describe(report), "\n") != strings.Count(example.want, "\n") {
			t.Errorf("%s after a banner: %v, %v", example.name, report, err)
		}
	}
}

func TestLatin1AndControlCharacters(t *testing.T) {
	report, err := Read("report", []byte("<?xml version='1.0' encoding='ISO-8859-1'?><testsuite><testcase name='caf\xe9'><failure>\x1b[1mno\x00\x08</failure></testcase></testsuite>"))
	if err != nil || describe(report) != "1 failed |café: no" {
		t.Errorf("got %v, %v", report, err)
	}
}

func TestEveryCutIsRefused(t *testing.T) {
	for _, example := range examples(t) {
		whole := strings.TrimSpace(example.input)
		if strings.Contains(example.name, "joined") || strings.Contains(example.name, "plain text") {
			continue
		}
		for end := 1; end < len(whole); end++ {
			cut := whole[:end]
			report, err := Read("report", []byte(cut))
			// A Go stream cut between packages is a sound stream of fewer packages.
			if err == nil && example.format == goTestFormat && strings.HasSuffix(strings.TrimSpace(cut), "}") && len(report.Faults) > 0 {
				continue
			}
			if problem, ok := errors.AsType[*artifacts.Problem](err); !ok || problem.At.File != "report" || problem.At.Line < 1 {
				t.Errorf("%s cut to %q: %v", example.name, cut, err)
				break
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	const start = `{"Action":"start","Package":"a"}` + "\n"
	for _, c := range []struct{ file, input, want string }{
		{"r", "<testsuite>\n<testcase>\n</testsuite>", "r:3: the JUnit XML report is malformed (unexpected </testsuite>)"},
		{"r", "<testsuite>\n<testcase name=a/></testsuite>", "r:2: the JUnit XML report is malformed"},
		{"r", "<testsuite/>\n<testcase/>", "r:2: the JUnit XML report is malformed"},
		{"r", strings.Repeat("<testsuite>", 1000), "r:1: the JUnit XML report is malformed (elements nest too deeply)"},
		{"r", "<TestRun>\n<Results>\n", "r:2: the TRX report is cut off"},
		{"r", start, "r:1: the go test -json report is cut off: package a has no result"},
		{"r", start + start + `{"Action":"pass","Package":"a"}`, "r:2: the go test -json report is cut off"},
		{"r", start + `{"Action":"fail","Pack` + "\n" + start, "r:2: the go test -json report is malformed"},
		{"r", "{\"version\":\"2.1.0\",\n\"runs\":[,]}", "r:2: the SARIF report is malformed"},
		{"r", "{\"version\":\"2.1.0\",\n\"runs\":[{\"results\":5}]}", "r:2: the SARIF report is malformed"},
		{"r", `{"$schema":"sarif-1.0.0","version":"1.0.0","runs":[]}`, "r:1: SARIF 1.0.0 is not read"},
		{"r", "{\"SchemaVersion\":2}\n{\"SchemaVersion\":2}", "r:2: a second document follows"},
		{"r", "{\"SchemaVersion\":2},\n\"Results\":[]}", "r:1: the Trivy JSON report is malformed"},
		{"a.sarif", "", "a.sarif:1: is empty"},
		{"a.TRX", "\n", "a.TRX:1: is empty"},
		{"out/junit-1.xml", "", "out/junit-1.xml:1: is empty"},
		{"TEST-a.xml", "", "TEST-a.xml:1: is empty"},
		{"go.json", " \n", "go.json:1: is empty"},
		{"a.sarif", "command not found", "a.sarif:1: does not hold"},
	} {
		_, err := Read(c.file, []byte(c.input))
		if _, ok := errors.AsType[*artifacts.Problem](err); !ok || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%.80q: got %v, want %s", c.input, err, c.want)
		}
	}
}

func TestOtherFilesAreUnknown(t *testing.T) {
	for _, input := range []string{
		"null", "[]", "{}", "[1,2]", "ok  \tshop\t0.1s\n", "[INFO] done\n", "\x89PNG\r\n\x1a\n", "# Notes\n<!-- end -->\n",
		`<?xml version="1.0"?><!DOCTYPE coverage SYSTEM "c.dtd"><coverage><packages>`, "<!DOCTYPE html><html><p>a<br></html>",
		`{"name":"shop","version":"2.1.0","scripts":{"runs":"x"}}`, `{"name":"shop",`, `{"version":"1","runs":3}`,
		`{"Action":"s3:GetObject","Effect":"Allow"}`, `{"schemaVersion":2,"layers":[]}`, `{"error":{"code":404}}`, `[{"name":"a","elements":[1]}]`,
		`<testsuites name="tas-audit"><testsuite><testcase name="prd.lenses"/></testsuite></testsuites>`,
		`{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"tas-audit"}},"results":[]}]}`,
	} {
		if report, err := Read("junit/file.json", []byte(input)); !errors.Is(err, ErrUnknownFormat) {
			t.Errorf("%q: got %v, %v", input, report, err)
		}
	}
}

func TestBareDocumentsAreJudgedByName(t *testing.T) {
	for file, want := range map[string]string{"cucumber.json": "1 DOUBT", "trivy.json": "1 FAILED"} {
		if report, err := Read(file, []byte("[]")); err != nil || !strings.HasPrefix(describe(report), want) {
			t.Errorf("%s: got %v, %v", file, report, err)
		}
	}
}

func TestPlainGoEventAgreesWithJSON(t *testing.T) {
	plain := 0
	for _, example := range examples(t) {
		for line := range strings.SplitSeq(example.input, "\n") {
			if !strings.HasPrefix(line, "{") {
				continue
			}
			if got, ok := plainGoEvent(line); ok {
				plain++
				var want goEvent
				err := json.Unmarshal([]byte(line), &want)
				if want.Output = strings.TrimSuffix(want.Output, "\n"); err != nil || got != want {
					t.Errorf("%s: got %+v, want %+v, %v", line, got, want, err)
				}
			}
		}
	}
	if plain == 0 {
		t.Error("no line was plain")
	}
}

func FuzzRead(f *testing.F) {
	for _, example := range examples(f) {
		f.Add([]byte(example.input))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var lines []int
		report, err := Read("report", data)
		if problem, ok := errors.AsType[*artifacts.Problem](err); ok {
			lines = append(lines, problem.At.Line)
		} else if err != nil && !errors.Is(err, ErrUnknownFormat) {
			t.Fatal(err)
		} else if err == nil {
			lines = linesOf(report)
		}
		last := strings.Count(decode.Text(data), "\n") + 1
		for _, line := range lines {
			if line < 1 || line > last {
				t.Fatalf("line %d is outside 1 to %d", line, last)
			}
		}
	})
}

func linesOf(report *Report) (lines []int) {
	problems := slices.Concat(report.Faults, report.Doubts)
	for _, test := range report.Tests {
		lines = append(lines, test.Line)
	}
	if scan := report.Scan; scan != nil {
		problems = append(problems, scan.Doubts...)
		if scan.Failure != nil {
			problems = append(problems, *scan.Failure)
		}
		for _, finding := range scan.Findings {
			lines = append(lines, finding.At.Line)
		}
	}
	for _, problem := range problems {
		lines = append(lines, problem.At.Line)
	}
	return lines
}

func BenchmarkRead100000(b *testing.B) {
	const count = 100_000
	repeat := func(format, separator string) string {
		parts := make([]string, count)
		for i := range parts {
			parts[i] = fmt.Sprintf(format, i)
		}
		return strings.Join(parts, separator+"\n")
	}
	const event = `{"Time":"2026-01-02T03:04:05.678901234Z","Package":"example.com/shop/cart","Test":"TestCart/AC-%[1]d_pays",`
	for _, c := range [][2]string{
		{"JUnit", "<testsuite>" + repeat(`<testcase classname="shop.CartTest" name="AC-%d pays by card" time="0.001"/>`, "") + "</testsuite>"},
		{"Go", repeat(event+`"Action":"run"}`+"\n"+event+`"Action":"output","Output":"=== RUN   TestCart\n"}`+"\n"+
			event+`"Action":"output","Output":"--- PASS: TestCart (0.00s)\n"}`+"\n"+event+`"Action":"pass","Elapsed":0}`, "") +
			"\n" + `{"Action":"pass","Package":"example.com/shop/cart"}`},
		{"TRX", "<TestRun><Results>" + repeat(`<UnitTestResult executionId="%036[1]d" testId="%036[1]d" testName="Shop.Cart.Pays%[1]d" duration="00:00:00.001" outcome="Passed"/>`, "") +
			"</Results><TestDefinitions>" + repeat(`<UnitTest name="Pays%[1]d" id="%036[1]d"><TestMethod className="Shop.Cart" name="Pays%[1]d"/></UnitTest>`, "") + "</TestDefinitions></TestRun>"},
		{"Cucumber", `[{"uri":"a","elements":[` + repeat(`{"name":"pays","tags":[{"name":"@AC-%d"}],"steps":[{"name":"it pays","result":{"status":"passed"}}]}`, ",") + "]}]"},
		{"SARIF", `{"version":"2.1.0","runs":[{"results":[` + repeat(`{"ruleId":"G%d","level":"error","message":{"text":"Weak hash"},"locations":[{"physicalLocation":{"artifactLocation":{"uri":"a.go"}}}]}`, ",") + "]}]}"},
		{"Trivy", `{"SchemaVersion":2,"Results":[{"Vulnerabilities":[` + repeat(`{"VulnerabilityID":"CVE-%d","PkgName":"lib","Title":"Overflow","Severity":"HIGH"}`, ",") + "]}]}"},
		{"npm", `{"auditReportVersion":2,"vulnerabilities":{` + repeat(`"lib%d":{"severity":"high","via":["other"]}`, ",") + "}}"},
	} {
		b.Run(c[0], func(b *testing.B) {
			data := []byte(c[1])
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				report, err := Read("report", data)
				if err != nil || len(report.Tests) != count && len(report.Scan.Findings) != count {
					b.Fatal(err)
				}
			}
		})
	}
}
