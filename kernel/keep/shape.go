package keep

import (
	"fmt"
	"reflect"
	"strings"
)

// typeSet numbers the types that have been described.
type typeSet map[reflect.Type]int

// shape describes a type down to its last field, since a notebook can redefine
// a type and keep its name. A type met before is given by its number.
func (seen typeSet) shape(t reflect.Type) string {
	if n, ok := seen[t]; ok {
		return fmt.Sprint(n)
	}
	seen[t] = len(seen)
	parts := []string{t.PkgPath(), t.String(), t.Kind().String()}
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Name, seen.shape(field.Type))
		}
	case reflect.Map:
		parts = append(parts, seen.shape(t.Key()), seen.shape(t.Elem()))
	case reflect.Array:
		parts = append(parts, fmt.Sprint(t.Len()), seen.shape(t.Elem()))
	case reflect.Slice, reflect.Pointer:
		parts = append(parts, seen.shape(t.Elem()))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

// namesInMain lists the types that the notebook itself declares.
func (seen typeSet) namesInMain() []string {
	var names []string
	for t := range seen {
		if t.PkgPath() == "main" {
			name, _, _ := strings.Cut(t.Name(), "[")
			names = append(names, name)
		}
	}
	return names
}
