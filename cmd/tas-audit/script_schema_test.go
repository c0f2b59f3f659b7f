package main

import (
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/rogpeppe/go-internal/testscript"
)

// conformsToSchema is "conforms SCHEMA FILE". With !, the file must be JSON that the schema rejects.
func conformsToSchema(ts *testscript.TestScript, negated bool, args []string) {
	wantArguments(ts, false, args, 2, 2)
	var schema jsonschema.Schema
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &schema))
	resolved, err := schema.Resolve(nil)
	ts.Check(err)
	var document any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[1])), &document))
	if err := resolved.Validate(document); !negated {
		ts.Check(err)
	} else if err == nil {
		ts.Fatalf("the schema accepts %s", args[1])
	}
}
