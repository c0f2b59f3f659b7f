package main

import (
	"encoding/json"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"
)

// conformsToSchema is "conforms SCHEMA FILE". With !, the file must be JSON or YAML that the schema rejects.
func conformsToSchema(ts *testscript.TestScript, negated bool, args []string) {
	wantArguments(ts, false, args, 2, 2)
	var schema jsonschema.Schema
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &schema))
	resolved, err := schema.Resolve(nil)
	ts.Check(err)
	var document any
	if strings.HasSuffix(args[1], ".yaml") {
		ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(args[1])), &document))
	} else {
		ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[1])), &document))
	}
	if err := resolved.Validate(document); !negated {
		ts.Check(err)
	} else if err == nil {
		ts.Fatalf("the schema accepts %s", args[1])
	}
}
