package testsource

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// goFinder collects the tests of one Go file.
type goFinder struct {
	*source
	piece goPiece
	tests []Test
	// tables holds the composite literals of the current function, and fileTables those outside any, by their variables.
	tables, fileTables map[string]*ast.CompositeLit
	// runners holds the tests that run each testify suite.
	runners map[string][]string
}

func readGo(text string) File {
	pieces := parseGo(text)
	f := goFinder{source: newGoSource(text, pieces), runners: map[string][]string{}}
	for _, f.piece = range pieces {
		f.noteFileTables()
		for _, declaration := range f.piece.syntax.Decls {
			function, isFunction := declaration.(*ast.FuncDecl)
			if isFunction && isGoTest(function) {
				f.addFunction(function)
			}
		}
	}
	f.labelSuiteMethods()
	return File{Header: f.header(f.tests), Package: pieces[0].syntax.Name.Name, Tests: f.tests}
}

// labelSuiteMethods gives each method of a testify suite the name that it runs by: TestDoor/TestLocks.
func (f *goFinder) labelSuiteMethods() {
	for n := range f.tests {
		test := &f.tests[n]
		for _, suite := range test.Groups {
			for _, runner := range f.runners[suite] {
				test.Labels = append(test.Labels, runner+"/"+test.Name)
			}
		}
	}
}

// noteRunner notices suite.Run(t, new(DoorSuite)) and suite.Run(t, &DoorSuite{}) in a test.
func (f *goFinder) noteRunner(test string, call *ast.CallExpr) {
	var suite string
	switch argument := call.Args[1].(type) {
	case *ast.CallExpr:
		if lastName(argument.Fun) == "new" && len(argument.Args) == 1 {
			suite = lastName(argument.Args[0])
		}
	case *ast.UnaryExpr:
		literal, isLiteral := argument.X.(*ast.CompositeLit)
		if isLiteral {
			suite = lastName(literal.Type)
		}
	}
	f.runners[suite] = append(f.runners[suite], test)
}

// isGoTest is true of a test, a fuzz target, and a test method of a testify suite.
func isGoTest(function *ast.FuncDecl) bool {
	name, parameters := function.Name.Name, function.Type.Params.List
	namedAsTest := hasWordPrefix(name, "Test") || hasWordPrefix(name, "Fuzz")
	if !namedAsTest || function.Body == nil || function.Type.Results != nil {
		return false
	}
	if function.Recv != nil {
		return len(function.Recv.List) == 1 && len(parameters) == 0
	}
	if len(parameters) == 0 {
		return false
	}
	pointer, isPointer := parameters[len(parameters)-1].Type.(*ast.StarExpr)
	return isPointer && isOneOf(lastName(pointer), "T", "F")
}

func (f *goFinder) addFunction(function *ast.FuncDecl) {
	start := f.piece.offset(function.Pos())
	test := Test{Name: function.Name.Name, Line: f.line(start), Comment: f.commentAbove(start, start)}
	if function.Recv != nil {
		test.Groups = []string{lastName(function.Recv.List[0].Type)}
	}
	f.tables = map[string]*ast.CompositeLit{}
	f.add(test, function.Body, nil, 0)
}

// add adds a test and then its subtests. loop is the nearest loop around its body, or nil.
func (f *goFinder) add(test Test, body *ast.BlockStmt, loop *ast.RangeStmt, depth int) {
	self := len(f.tests)
	test.Empty = isBlankGoBody(body)
	f.tests = append(f.tests, test)
	for _, statement := range body.List {
		f.tests[self].Skipped = f.tests[self].Skipped || isGoSkip(statement)
		f.readCalls(self, statement, loop, depth)
	}
}

// readCalls finds the attributes and subtests that the code under a node gives to the test at an index.
func (f *goFinder) readCalls(self int, root ast.Node, loop *ast.RangeStmt, depth int) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.AssignStmt:
			if n.Tok == token.DEFINE {
				f.noteTable(n.Lhs[0], n.Rhs[0])
			}
		case *ast.ValueSpec:
			if len(n.Values) > 0 {
				f.noteTable(n.Names[0], n.Values[0])
			}
		case *ast.RangeStmt:
			f.readCalls(self, n.Body, n, depth)
			return false
		case *ast.CallExpr:
			if isSubtestCall(n) && depth < deepest {
				f.addSubtests(f.tests[self], n, loop, depth+1)
				return false
			}
			if methodOfT(n) == "Attr" {
				f.addAttribute(&f.tests[self], n)
			}
		}
		return true
	})
}

func (f *goFinder) addAttribute(test *Test, call *ast.CallExpr) {
	var values []string
	for _, argument := range call.Args {
		value, isString := goString(argument)
		if isString {
			values = append(values, value)
		}
	}
	if len(values) > 0 {
		test.Tags = append(test.Tags, strings.Join(values, " "))
	}
}

func (f *goFinder) addSubtests(parent Test, call *ast.CallExpr, loop *ast.RangeStmt, depth int) {
	subtest := func(title string, start int) Test {
		return Test{Name: parent.Name + "/" + title, Groups: parent.Groups, Tags: slices.Clone(parent.Tags),
			Comment: f.commentAbove(start, start), Line: f.line(start), Skipped: parent.Skipped}
	}
	function, isInline := call.Args[1].(*ast.FuncLit)
	rows := f.tableRows(loop, call.Args[0])
	for _, row := range rows {
		test := subtest(row.title, f.piece.offset(row.start))
		test.Empty = isInline && isBlankGoBody(function.Body)
		f.tests = append(f.tests, test)
	}
	title, hasText := goTitle(call.Args[0])
	if !hasText {
		f.noteRunner(parent.Name, call)
		return
	}
	line := f.line(f.piece.offset(call.Lparen))
	test := subtest(title, f.next(f.lineStarts[line-1]))
	if isInline {
		f.add(test, function.Body, loop, depth)
	} else {
		f.tests = append(f.tests, test)
	}
}

func isSubtestCall(call *ast.CallExpr) bool {
	method, isMethod := call.Fun.(*ast.SelectorExpr)
	if !isMethod || method.Sel.Name != "Run" || len(call.Args) != 2 {
		return false
	}
	_, takesFunction := call.Args[1].(*ast.FuncLit)
	return takesFunction || methodOfT(call) != ""
}

func isGoSkip(statement ast.Stmt) bool {
	return isOneOf(callOnT(statement), "Skip", "Skipf", "SkipNow")
}

// isBlankGoBody is true of a body that only describes its test, or does nothing at all.
func isBlankGoBody(body *ast.BlockStmt) bool {
	return !slices.ContainsFunc(body.List, func(statement ast.Stmt) bool {
		return !isOneOf(callOnT(statement), "Parallel", "Helper", "Attr")
	})
}

// callOnT gives the method of a statement such as t.Skip(), and is empty for any other.
func callOnT(statement ast.Stmt) string {
	expression, isExpression := statement.(*ast.ExprStmt)
	if !isExpression {
		return ""
	}
	call, isCall := expression.X.(*ast.CallExpr)
	if !isCall {
		return ""
	}
	return methodOfT(call)
}

// methodOfT gives the method that is called, if its receiver has a name that a *testing.T or a suite usually has.
func methodOfT(call *ast.CallExpr) string {
	method, isMethod := call.Fun.(*ast.SelectorExpr)
	if !isMethod {
		return ""
	}
	getter, isCall := method.X.(*ast.CallExpr)
	if isCall && lastName(getter.Fun) == "T" || isOneOf(lastName(method.X), "t", "tt", "tb", "f", "s", "suite") {
		return method.Sel.Name
	}
	return ""
}
