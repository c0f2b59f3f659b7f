package config

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts/internal/kit"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// TAS is the name of the kit that is used when no other is.
const TAS = "tas"

// keysOfTAS steer the reading of TAS and free-form documents, unless audit.kit names another kit.
var keysOfTAS = []string{"ids", "words", "kinds", "rules"}

// readKit reads audit.kit, and sees whether the rest of the file shows TAS.
func (c *Config) readKit(root *yaml.Node) (err error) {
	if c.OwnKit != nil {
		return nil
	}
	for key := range yamltree.Pairs(root) {
		c.ShowsTAS = c.ShowsTAS || key.Value != "audit"
	}
	if node := yamltree.Get(root, "audit", "kit"); !yamltree.IsNull(node) {
		c.Kit, err = c.readChoice(node, "kit", slices.Concat([]string{TAS}, kit.Names(), []string{schema.Generic}))
		c.noteReading(node, "kit", c.Kit)
	}
	for key, value := range yamltree.Pairs(yamltree.Get(root, "audit")) {
		c.NeedsMatrix = c.NeedsMatrix || slices.Contains(keysOfTAS, key.Value) && len(value.Content) > 0
	}
	return err
}
