package keep

import (
	"encoding/binary"
	"math"
	"reflect"
	"time"
)

// decoder reads what an encoder wrote. Once it has failed it reads only zeros,
// so every loop ends without each read being checked.
type decoder struct {
	in       []byte
	pointers []reflect.Value
	failed   bool
}

// decode fills in an addressable zero value, and reports whether data was such a value.
func decode(data []byte, v reflect.Value) bool {
	d := decoder{in: data}
	d.value(v)
	return !d.failed && len(d.in) == 0
}

func (d *decoder) fail() { d.in, d.failed = nil, true }

func (d *decoder) uint() uint64 {
	n, size := binary.Uvarint(d.in)
	if size <= 0 {
		d.fail()
		return 0
	}
	d.in = d.in[size:]
	return n
}

// upTo reads a number that cannot exceed the limit.
func (d *decoder) upTo(limit int) int {
	n := d.uint()
	if n > uint64(limit) {
		d.fail()
		return 0
	}
	return int(n)
}

// length reads that of a slice or map, or -1 for nil. An element that has any
// size takes a byte at least, which bounds what is allocated.
func (d *decoder) length(element reflect.Type) int {
	if element.Size() == 0 {
		return d.upTo(math.MaxInt32) - 1
	}
	return d.upTo(len(d.in)+1) - 1
}

func (d *decoder) bytes(n int) []byte {
	if n > len(d.in) {
		d.fail()
		return nil
	}
	data := d.in[:n]
	d.in = d.in[n:]
	return data
}

func (d *decoder) float() float64 { return math.Float64frombits(d.uint()) }

func (d *decoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(d.upTo(1) == 1)
	case v.CanInt():
		n := d.uint()
		v.SetInt(int64(n>>1) ^ -int64(n&1)) // the zig-zag of binary.AppendVarint
	case v.CanUint():
		v.SetUint(d.uint())
	case v.CanFloat():
		v.SetFloat(d.float())
	case v.CanComplex():
		v.SetComplex(complex(d.float(), d.float()))
	case kind == reflect.String:
		v.SetString(string(d.bytes(d.upTo(len(d.in)))))
	case v.Type() == timeType:
		if v.Addr().Interface().(*time.Time).UnmarshalBinary(d.bytes(d.upTo(len(d.in)))) != nil {
			d.fail()
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			d.value(open(v.Field(i)))
		}
	case kind == reflect.Array:
		d.elements(v)
	case kind == reflect.Slice:
		if n := d.length(v.Type().Elem()); n >= 0 {
			v.Set(reflect.MakeSlice(v.Type(), n, n))
			d.elements(v)
		}
	case kind == reflect.Map:
		d.entries(v)
	case kind == reflect.Pointer:
		d.pointer(v)
	case kind == reflect.Interface:
		d.box(v)
	default:
		d.upTo(0) // a nil function or channel
	}
}

func (d *decoder) elements(v reflect.Value) {
	if v.Type().Elem().Kind() == reflect.Uint8 {
		copy(v.Bytes(), d.bytes(v.Len()))
		return
	}
	for i := range v.Len() {
		d.value(v.Index(i))
	}
}

func (d *decoder) entries(v reflect.Value) {
	n := d.upTo(len(d.in)+2) - 1
	if n < 0 {
		return
	}
	v.Set(reflect.MakeMapWithSize(v.Type(), n))
	for range n {
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		d.value(key)
		d.value(value)
		v.SetMapIndex(key, value)
	}
}

func (d *decoder) pointer(v reflect.Value) {
	switch n := d.upTo(1 + len(d.pointers)); {
	case n == 0:
	case n == 1:
		v.Set(reflect.New(v.Type().Elem()))
		d.pointers = append(d.pointers, addressable(v))
		d.value(v.Elem())
	case d.pointers[n-2].Type() == v.Type():
		v.Set(d.pointers[n-2])
	default:
		d.fail()
	}
}

func (d *decoder) box(v reflect.Value) {
	switch n := d.upTo(len(boxed)); {
	case n == 0:
	case boxed[n-1].Implements(v.Type()):
		held := reflect.New(boxed[n-1]).Elem()
		d.value(held)
		v.Set(held)
	default:
		d.fail()
	}
}
