package simulation

import (
	"fmt"
	"reflect"
)

// difference says where two values first differ, private fields too, or returns "".
// Unlike reflect.DeepEqual it takes nil for empty, which JSON does not keep apart.
func difference(a, b any) string { return differ(reflect.ValueOf(a), reflect.ValueOf(b)) }

func differ(a, b reflect.Value) string {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return unequal(a.IsValid() || b.IsValid(), a, b)
	}
	switch a.Kind() {
	case reflect.Func:
		return ""
	case reflect.Pointer, reflect.Interface:
		return differ(a.Elem(), b.Elem())
	case reflect.Struct:
		return differInFields(a, b)
	case reflect.Slice, reflect.Array:
		for i := range min(a.Len(), b.Len()) {
			if where := differ(a.Index(i), b.Index(i)); where != "" {
				return fmt.Sprintf("[%d]%s", i, where)
			}
		}
	case reflect.Map:
		for key, value := range a.Seq2() {
			if where := differ(value, b.MapIndex(key)); where != "" {
				return fmt.Sprintf("[%v]%s", key, where)
			}
		}
	default:
		return unequal(!a.Equal(b), a, b)
	}
	return unequal(a.Len() != b.Len(), a.Len(), b.Len(), " has a length")
}

func differInFields(a, b reflect.Value) string {
	for i := range a.NumField() {
		if where := differ(a.Field(i), b.Field(i)); where != "" {
			// A game's note of whom its latest entry concerns is cleared by a refusal.
			if name := a.Type().Field(i).Name; name != "changes" {
				return "." + name + where
			}
		}
	}
	return ""
}

func unequal(differs bool, a, b any, what ...any) string {
	if !differs {
		return ""
	}
	return fmt.Sprintf("%s: %v against %v", fmt.Sprint(what...), a, b)
}
