package skillruns

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

// Label is an outside judge's word on whether one run covers one constraint.
type Label struct {
	Constraint, Run string
	Covered         bool
	At              artifacts.Position
}

const labelsShape = "write CSV with the header constraint,run,label and a row for each pair"

// ReadLabels reads CSV with the columns constraint, run and label. Other columns are the judge's own.
func ReadLabels(file File) ([]Label, error) {
	data, err := file.read(decode.DocumentLimit)
	if err != nil {
		return nil, err
	}
	reader := decode.CSV(string(data))
	header, _ := reader.Read()
	var columns [3]int
	for n, name := range []string{"constraint", "run", "label"} {
		columns[n] = slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), name) })
		if columns[n] < 0 {
			return nil, file.problem(1, "has no column named "+name, labelsShape)
		}
	}
	var labels []Label
	for {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, file.problem(syntax.StartLine, "is not valid CSV ("+syntax.Err.Error()+")", labelsShape)
		}
		line, _ := reader.FieldPos(0)
		label := Label{Constraint: strings.TrimSpace(row[columns[0]]), Run: strings.TrimSpace(row[columns[1]]), At: file.at(line)}
		switch word := strings.TrimSpace(row[columns[2]]); strings.ToLower(word) {
		case "covered", "kept", "broken":
			label.Covered = true
		case "uncovered":
		default:
			return nil, file.problem(line, fmt.Sprintf("has the label %q", word), "use covered, kept, broken or uncovered")
		}
		if label.Constraint == "" || label.Run == "" {
			return nil, file.problem(line, "has a row that names no constraint or no run", labelsShape)
		}
		labels = append(labels, label)
	}
	if len(labels) == 0 {
		return nil, file.problem(0, "has no labels", labelsShape)
	}
	return labels, nil
}
