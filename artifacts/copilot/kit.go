package copilot

import (
	"encoding/json"
	"path"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

// kit goes around reader.text, so that the tenant's other settings can reach no report.
func (r *reader) kit() *Kit {
	const name = ".local/config.json"
	if !isFile(r.fsys, name) {
		return nil
	}
	var config struct {
		RESTBaseURL string `json:"restBaseUrl"`
		InstallPath string `json:"installPath"`
	}
	data, err := decode.ReadFile(r.fsys, name, decode.DocumentLimit)
	if err != nil || json.Unmarshal(decode.UTF8(data), &config) != nil {
		return &Kit{Path: name, Fault: "cannot be read as a JSON object of settings"}
	}
	return &Kit{Path: name, RESTBaseURL: config.RESTBaseURL, InstallPath: config.InstallPath}
}

// template does not parse the body of a config, which is full of the kit's own placeholders.
func (r *reader) template(name string) *File {
	file := &File{Path: name, Name: path.Base(name), Text: r.text(name)}
	switch {
	case strings.TrimSpace(file.Text) == "":
		file.fault(0, "is empty", "fetch the template config again")
	case path.Ext(name) == ".json" && !json.Valid([]byte(file.Text)):
		file.fault(0, "is not valid JSON", "fetch the template config again")
	}
	return file
}
