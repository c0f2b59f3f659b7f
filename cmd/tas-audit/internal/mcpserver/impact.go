package mcpserver

import (
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/views"
)

type impactInput struct {
	ID   string `json:"id" jsonschema:"An ID such as BR-002, or an item's name. Several are separated by commas."`
	Drop bool   `json:"drop,omitempty" jsonschema:"Also run the gates as if the items were gone, and list the new findings."`
	Page int    `json:"page,omitempty" jsonschema:"The page of a long answer, from 1."`
}

func impact(place service.Place, in impactInput) (*mcp.CallToolResult, error) {
	names := list(in.ID)
	if len(names) == 0 {
		return nil, errors.New("id is empty; name an item, such as BR-002")
	}
	for n, name := range names {
		names[n] = strings.TrimSpace(name)
	}
	impact, err := views.ImpactIn(place, nil, names, in.Drop)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	err = impact.Write(&text, "text")
	if err != nil {
		return nil, err
	}
	return pageResult(text.String(), in.Page)
}
