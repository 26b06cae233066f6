package keep

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"time"
	"unsafe"
)

// JSON and gob drop unexported fields without a word, and gob writes maps in
// any order, so values are walked here. The bytes hold no type names: the
// file's name vouches for the type.

// boxed are the types that a saved interface may hold. A program cannot look
// others up by name.
var boxed = []reflect.Type{
	reflect.TypeFor[bool](), reflect.TypeFor[string](), reflect.TypeFor[int](),
	reflect.TypeFor[int64](), reflect.TypeFor[uint64](), reflect.TypeFor[float64](),
}

var timeType = reflect.TypeFor[time.Time]()

// deepest stops a slice or map that holds itself, well before the stack ends.
const deepest = 100_000

var errTooDeep = errors.New("it is nested too deeply, or holds itself")

type target struct {
	address unsafe.Pointer
	kind    reflect.Type
}

type encoder struct {
	out      []byte
	pointers map[target]int // numbered in the order met, so sharing and cycles survive
	types    typeSet        // if not nil, interfaces may hold anything, and decode cannot read out
	depth    int
}

// encode writes an addressable value for decode.
func encode(v reflect.Value) ([]byte, error) { return fingerprint(v, nil) }

// fingerprint gives equal values equal bytes, and notes the types in interfaces.
func fingerprint(v reflect.Value, types typeSet) ([]byte, error) {
	e := encoder{pointers: map[target]int{}, types: types}
	err := e.value(v)
	return e.out, err
}

// open lifts reflect's ban on an unexported field.
func open(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

func addressable(v reflect.Value) reflect.Value {
	clone := reflect.New(v.Type()).Elem()
	clone.Set(v)
	return clone
}

func (e *encoder) uint(n uint64)   { e.out = binary.AppendUvarint(e.out, n) }
func (e *encoder) int(n int)       { e.uint(uint64(n)) }
func (e *encoder) float(x float64) { e.uint(math.Float64bits(x)) }

func (e *encoder) string(s string) {
	e.int(len(s))
	e.out = append(e.out, s...)
}

func (e *encoder) value(v reflect.Value) error {
	switch kind := v.Kind(); {
	case kind == reflect.Bool && v.Bool():
		e.int(1)
	case kind == reflect.Bool:
		e.int(0)
	case v.CanInt():
		e.out = binary.AppendVarint(e.out, v.Int())
	case v.CanUint():
		e.uint(v.Uint())
	case v.CanFloat():
		e.float(v.Float())
	case v.CanComplex():
		e.float(real(v.Complex()))
		e.float(imag(v.Complex()))
	case kind == reflect.String:
		e.string(v.String())
	case v.Type() == timeType: // its fields mean something only in one process
		data, err := v.Interface().(time.Time).MarshalBinary()
		e.string(string(data))
		return err
	case e.depth == deepest:
		return errTooDeep
	default:
		e.depth++
		defer func() { e.depth-- }()
		return e.composite(v)
	}
	return nil
}

func (e *encoder) composite(v reflect.Value) error {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		return e.fields(v)
	case kind == reflect.Array:
		return e.elements(v)
	case v.IsNil():
		e.int(0)
		return nil
	case kind == reflect.Slice:
		e.int(1 + v.Len())
		return e.elements(v)
	case kind == reflect.Map:
		e.int(1 + v.Len())
		return e.entries(v)
	case kind == reflect.Pointer:
		t := target{v.UnsafePointer(), v.Type()}
		if n, ok := e.pointers[t]; ok {
			e.int(2 + n)
			return nil
		}
		e.pointers[t] = len(e.pointers)
		e.int(1)
		return e.value(v.Elem())
	case kind == reflect.Interface && e.types != nil:
		e.int(1)
		own := typeSet{}
		e.string(own.shape(v.Elem().Type()))
		maps.Copy(e.types, own)
		return e.value(addressable(v.Elem()))
	case kind == reflect.Interface && slices.Contains(boxed, v.Elem().Type()):
		e.int(1 + slices.Index(boxed, v.Elem().Type()))
		return e.value(v.Elem())
	case kind == reflect.Interface:
		return fmt.Errorf("it holds a %v in an interface", v.Elem().Type())
	}
	return fmt.Errorf("it holds a %v", v.Type())
}

func (e *encoder) fields(v reflect.Value) error {
	for i := range v.NumField() {
		err := e.value(open(v.Field(i)))
		if errors.Is(err, errTooDeep) {
			return err
		}
		if err != nil {
			return fmt.Errorf("field %s: %w", v.Type().Field(i).Name, err)
		}
	}
	return nil
}

func (e *encoder) elements(v reflect.Value) error {
	if v.Type().Elem().Kind() == reflect.Uint8 {
		e.out = append(e.out, v.Bytes()...)
		return nil
	}
	for i := range v.Len() {
		if err := e.value(v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (e *encoder) entries(v reflect.Value) error {
	type entry struct {
		order      []byte
		key, value reflect.Value
	}
	entries := make([]entry, 0, v.Len())
	for key, value := range v.Seq2() {
		entries = append(entries, entry{key: addressable(key), value: addressable(value)})
	}
	if e.types != nil { // only a fingerprint needs an order
		for i := range entries {
			alone := encoder{pointers: map[target]int{}, types: e.types, depth: e.depth}
			if err := alone.value(entries[i].key); err != nil {
				return err
			}
			entries[i].order = alone.out
		}
		slices.SortFunc(entries, func(a, b entry) int { return bytes.Compare(a.order, b.order) })
	}
	for _, entry := range entries {
		if err := e.value(entry.key); err != nil {
			return err
		}
		if err := e.value(entry.value); err != nil {
			return err
		}
	}
	return nil
}
