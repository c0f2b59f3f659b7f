package testsource

import (
	"cmp"
	"go/ast"
	"go/token"
)

// tableRow is a row of a table-driven Go test.
type tableRow struct {
	start token.Pos
	title string
}

func (f *goFinder) noteTable(variable, value ast.Expr) {
	table, isTable := value.(*ast.CompositeLit)
	name, isName := variable.(*ast.Ident)
	if isTable && isName {
		f.tables[name.Name] = table
	}
}

func (f *goFinder) noteFileTables() {
	f.tables = map[string]*ast.CompositeLit{}
	for _, declaration := range f.piece.syntax.Decls {
		group, isGroup := declaration.(*ast.GenDecl)
		if !isGroup {
			continue
		}
		for _, spec := range group.Specs {
			variable, isVariable := spec.(*ast.ValueSpec)
			if isVariable && len(variable.Values) > 0 {
				f.noteTable(variable.Names[0], variable.Values[0])
			}
		}
	}
	f.fileTables = f.tables
}

// tableRows finds the rows that give t.Run its title, which is a field (c.name), a map's key or a list's element.
func (f *goFinder) tableRows(loop *ast.RangeStmt, title ast.Expr) []tableRow {
	if loop == nil {
		return nil
	}
	table, isInline := loop.X.(*ast.CompositeLit)
	if !isInline {
		table = cmp.Or(f.tables[lastName(loop.X)], f.fileTables[lastName(loop.X)])
	}
	if table == nil {
		return nil
	}
	var rows []tableRow
	for _, row := range table.Elts {
		text, hasText := goTitle(titleCell(loop, table, row, title))
		if hasText {
			rows = append(rows, tableRow{row.Pos(), text})
		}
	}
	return rows
}

// titleCell gives the part of a row that the title stands for, or nil.
func titleCell(loop *ast.RangeStmt, table *ast.CompositeLit, row, title ast.Expr) ast.Expr {
	switch t := title.(type) {
	case *ast.Ident:
		entry, isEntry := row.(*ast.KeyValueExpr)
		if isEntry && t.Name == lastName(loop.Key) {
			return entry.Key
		}
		if t.Name == lastName(loop.Value) {
			return row
		}
	case *ast.SelectorExpr:
		cells, hasCells := row.(*ast.CompositeLit)
		if hasCells {
			return fieldCell(cells, t.Sel.Name, firstField(table))
		}
	}
	return nil
}

func fieldCell(row *ast.CompositeLit, field, firstField string) ast.Expr {
	for n, cell := range row.Elts {
		named, isNamed := cell.(*ast.KeyValueExpr)
		if isNamed && lastName(named.Key) == field {
			return named.Value
		}
		if !isNamed && n == 0 && field == firstField {
			return cell
		}
	}
	return nil
}

// firstField names the first field of a []struct{…}, and is empty for any other table.
func firstField(table *ast.CompositeLit) string {
	list, isList := table.Type.(*ast.ArrayType)
	if !isList {
		return ""
	}
	row, isStruct := list.Elt.(*ast.StructType)
	if !isStruct || len(row.Fields.List) == 0 || len(row.Fields.List[0].Names) == 0 {
		return ""
	}
	return row.Fields.List[0].Names[0].Name
}
