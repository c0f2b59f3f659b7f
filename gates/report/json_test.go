package report

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/tas-audit/tas-audit/gates"
)

const schemaFile = "../../docs/report.schema.json"

func decoded[T any](t *testing.T, output string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(output), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestJSONFollowsTheSchema(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range scenarios() {
		if err := schema.Validate(decoded[any](t, written(t, "json", s.audit))); err != nil {
			t.Errorf("%s: %v", s.name, err)
		}
	}
	sound := written(t, "json", named("failing"))
	for _, change := range []struct {
		from, to string
		valid    bool
	}{
		{`"severity": "block"`, `"severity": "fatal"`, false},
		{`"related": []`, `"related": null`, false},
		{`"observed"`, `"seen"`, false},
		{`"line": 7`, `"line": -1`, false},
		{`"line": 7`, `"line": 7, "column": 1`, true},
	} {
		if err := schema.Validate(decoded[any](t, strings.Replace(sound, change.from, change.to, 1))); (err == nil) != change.valid {
			t.Errorf("with %s the schema says %v", change.to, err)
		}
	}
}

// The schema allows fields that it does not name, so validation alone would not notice a new one.
func TestTheSchemaNamesEveryField(t *testing.T) {
	text, err := os.ReadFile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	type definition struct{ Properties map[string]json.RawMessage }
	definitions := decoded[struct {
		Of map[string]definition `json:"$defs"`
	}](t, string(text)).Of
	for name, value := range map[string]any{
		"gate": gates.GateResult{}, "table": gates.Table{}, "check": gates.CheckResult{}, "finding": gates.Finding{}, "related": gates.Related{},
	} {
		for field := range reflect.TypeOf(value).Fields() {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "-" && definitions[name].Properties[key] == nil {
				t.Errorf("the schema's %s lacks %q", name, key)
			}
		}
	}
}

func TestEncodeJSONKeepsValues(t *testing.T) {
	for _, text := range append(hostileTexts(), "#", `\#`, "###", "tag\U000E0041", "\x7f") {
		var out bytes.Buffer
		if err := EncodeJSON(&out, text); err != nil {
			t.Fatal(err)
		}
		if got := decoded[string](t, out.String()); got != strings.ToValidUTF8(text, "\uFFFD") {
			t.Errorf("%q came back as %q", text, got)
		}
	}
}
