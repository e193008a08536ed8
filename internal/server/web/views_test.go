package web_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// liveState matches the types that are valid only under an event's lock.
var liveState = regexp.MustCompile(`^(ui\.Context|live\.View|event\.State|game\.(State|Round|Table|Player|Picking|PickingTable|CardLine)|guests\.(List|Guest)|thread\.(Threads|Post))$`)

// Templates run after the lock is released, so any of those in a view would be a data race.
func TestNoTemplateCanReachLiveState(t *testing.T) {
	files, err := filepath.Glob("*/*.go")
	must(t, err)
	declared, templates := map[string]ast.Expr{}, map[string][]*ast.FuncDecl{}
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		must(t, err)
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok {
				declared[file.Name.Name+"."+spec.Name.Name] = spec.Type
			} else if fn, ok := node.(*ast.FuncDecl); ok && strings.HasSuffix(name, "_templ.go") {
				templates[file.Name.Name] = append(templates[file.Name.Name], fn)
			}
		}
	}
	if len(templates) == 0 {
		t.Fatal("found no templates")
	}
	for pkg, all := range templates {
		for _, fn := range all {
			reached := map[string]bool{}
			reach(declared, pkg, fn.Type.Params, reached)
			if fn.Recv != nil {
				reach(declared, pkg, fn.Recv, reached)
			}
			for name := range reached {
				if liveState.MatchString(name) {
					t.Errorf("the template %s.%s can reach a %s: copy what it shows into its view", pkg, fn.Name, name)
				}
			}
		}
	}
}

// reach adds the named types in a node, and those in their declarations, to a set.
func reach(declared map[string]ast.Expr, pkg string, node ast.Node, reached map[string]bool) {
	ast.Inspect(node, func(node ast.Node) bool {
		var name string
		switch node := node.(type) {
		case *ast.Field:
			reach(declared, pkg, node.Type, reached)
			return false
		case *ast.SelectorExpr:
			name = types.ExprString(node)
		case *ast.Ident:
			name = pkg + "." + node.Name
		default:
			return true
		}
		first := !reached[name]
		reached[name] = true
		if inner := declared[name]; first && inner != nil {
			innerPkg, _, _ := strings.Cut(name, ".")
			reach(declared, innerPkg, inner, reached)
		}
		return false
	})
}
