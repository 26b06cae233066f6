package keep

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

// describeCode returns text that changes whenever the function passed to Value
// at this line might do something else. A cell's program is different each
// time, so there it is the source that the function uses, and that of the named
// types, whose methods it may call. Elsewhere it is the whole executable.
func describeCode(file string, line int, function uintptr, typeNames []string) (string, error) {
	if os.Getenv("GONB_TMP_DIR") != "" && strings.HasPrefix(filepath.Base(filepath.Dir(file)), "gonb_") {
		text, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		return describeCall(string(text), line, typeNames)
	}
	sum, err := executableSum()
	return fmt.Sprintf("%x %s:%d %s", sum, file, line, runtime.FuncForPC(function).Name()), err
}

var executableSum = sync.OnceValues(func() (sum [sha256.Size]byte, _ error) {
	exe, err := os.Executable()
	if err != nil {
		return sum, err
	}
	data, err := os.ReadFile(exe)
	return sha256.Sum256(data), err
})

// program is the Go file that GoNB made from the notebook's cells.
type program struct {
	text  string
	files *token.FileSet
	file  *ast.File
	info  types.Info
}

func describeCall(text string, line int, typeNames []string) (string, error) {
	p := &program{text: text, files: token.NewFileSet(), info: types.Info{
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}}
	var err error
	if p.file, err = parser.ParseFile(p.files, "", text, parser.SkipObjectResolution); err != nil {
		return "", err
	}
	// Only names need resolving. With no packages loaded, type errors are many and idle.
	config := types.Config{Importer: namesOnly{}, Error: func(error) {}}
	_, _ = config.Check("main", p.files, []*ast.File{p.file}, &p.info)

	call, err := p.callAt(line)
	if err != nil {
		return "", err
	}
	inputs := map[types.Object]bool{}
	for _, arg := range call.Args[2:] {
		if name, ok := ast.Unparen(arg).(*ast.Ident); ok {
			inputs[p.info.Uses[name]] = true
		}
	}
	parts, variables := p.reach(call.Args[1], typeNames)
	var missing []string
	for _, v := range variables {
		if !inputs[v] {
			missing = append(missing, v.Name())
		}
	}
	if len(missing) > 0 {
		list := strings.Join(missing, ", ")
		return "", fmt.Errorf("the function uses %s; list that after it, as in keep.Value(ctx, f, %s), so that a change is noticed", list, list)
	}
	// The order of the inputs says which value went to which variable.
	for _, arg := range call.Args[2:] {
		parts = append(parts, p.source(arg))
	}
	return strings.Join(parts, "\n"), nil
}

type namesOnly struct{}

var majorVersion = regexp.MustCompile(`[./]v\d+$`)

func (namesOnly) Import(pkg string) (*types.Package, error) {
	return types.NewPackage(pkg, path.Base(majorVersion.ReplaceAllString(pkg, ""))), errors.New("not loaded")
}

func (p *program) source(node ast.Node) string {
	return p.text[p.files.Position(node.Pos()).Offset:p.files.Position(node.End()).Offset]
}

func (p *program) callAt(line int) (*ast.CallExpr, error) {
	var calls []*ast.CallExpr
	for node := range ast.Preorder(p.file) {
		call, ok := node.(*ast.CallExpr)
		if ok && p.files.Position(call.Lparen).Line == line && len(call.Args) >= 2 && p.isValue(call.Fun) {
			calls = append(calls, call)
		}
	}
	if len(calls) != 1 {
		return nil, errors.New("call keep.Value by that name, and only once on a line")
	}
	return calls[0], nil
}

func (p *program) isValue(fun ast.Expr) bool {
	if generic, ok := fun.(*ast.IndexExpr); ok {
		fun = generic.X
	}
	selector, ok := fun.(*ast.SelectorExpr)
	if !ok || selector.Sel.Name != "Value" {
		return false
	}
	name, _ := selector.X.(*ast.Ident)
	pkg, ok := p.info.Uses[name].(*types.PkgName)
	return ok && pkg.Imported().Name() == "keep"
}

// reach follows the names in an expression, and the named types, through the
// whole program. It returns the code that they lead to, and the outside
// variables that this code uses.
func (p *program) reach(root ast.Expr, typeNames []string) (code []string, variables []types.Object) {
	declarations := p.declarations()
	texts := map[string]bool{}
	seen := map[types.Object]bool{}
	queue := []ast.Node{root}
	for object, nodes := range declarations {
		if _, ok := object.(*types.TypeName); ok && slices.Contains(typeNames, object.Name()) {
			queue = append(queue, nodes...)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		within := queue[0]
		texts[p.source(within)] = true
		for node := range ast.Preorder(within) {
			name, _ := node.(*ast.Ident)
			object := p.info.Uses[name]
			if object == nil || seen[object] || within.Pos() <= object.Pos() && object.Pos() < within.End() {
				continue
			}
			seen[object] = true
			switch object := object.(type) {
			case *types.PkgName:
				texts[object.Name()+" "+object.Imported().Path()+" "+moduleVersion(object.Imported().Path())] = true
			case *types.Var:
				if !object.IsField() {
					variables = append(variables, object)
				}
			default:
				queue = append(queue, declarations[object]...)
			}
		}
	}
	slices.SortFunc(variables, func(a, b types.Object) int { return cmp.Compare(a.Name(), b.Name()) })
	// Sorted, because cells that do not matter move the declarations about.
	return append([]string{p.source(root)}, slices.Sorted(maps.Keys(texts))...), variables
}

// declarations gives the code behind each function, constant and type. A
// constant brings its whole group, for iota's sake, and a type all its methods.
func (p *program) declarations() map[types.Object][]ast.Node {
	found := map[types.Object][]ast.Node{}
	add := func(name *ast.Ident, node ast.Node) {
		found[p.info.Defs[name]] = append(found[p.info.Defs[name]], node)
	}
	for node := range ast.Preorder(p.file) {
		switch d := node.(type) {
		case *ast.FuncDecl:
			add(d.Name, d)
			if d.Recv == nil {
				continue
			}
			for part := range ast.Preorder(d.Recv) {
				name, _ := part.(*ast.Ident)
				if owner, ok := p.info.Uses[name].(*types.TypeName); ok {
					found[owner] = append(found[owner], d)
				}
			}
		case *ast.TypeSpec:
			add(d.Name, d)
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				if constants, ok := spec.(*ast.ValueSpec); ok && d.Tok == token.CONST {
					for _, name := range constants.Names {
						add(name, d)
					}
				}
			}
		}
	}
	return found
}

// moduleVersion returns the version of the fetched module that holds a package, or "".
func moduleVersion(pkg string) (version string) {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	for _, module := range info.Deps { // sorted, so the longest match comes last
		if strings.HasPrefix(pkg+"/", module.Path+"/") {
			version = module.Version
		}
	}
	return version
}
