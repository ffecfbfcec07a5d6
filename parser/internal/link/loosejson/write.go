package loosejson

import "strings"

// A Filter writes a value again in its own dialect, or reports that it is left out.
type Filter func(Value) (text string, keep bool)

// Whole keeps all of a value.
func Whole(v Value) (string, bool) { return v.raw(), true }

// WholeIf keeps all of a value that passes a test.
func WholeIf(test func(Value) bool) Filter {
	return func(v Value) (string, bool) { return v.raw(), test(v) }
}

// List keeps what a filter keeps of each item. It leaves out what is not a list.
func List(filter Filter) Filter {
	return func(list Value) (string, bool) {
		var items []string
		for item := range list.Items {
			if text, keep := filter(item); keep {
				items = append(items, text)
			}
		}
		return "[" + strings.Join(items, ",") + "]", list.IsList()
	}
}

// Object keeps the members for which choose has a filter. It leaves out what is
// neither an object nor empty.
func Object(choose func(key string, member Value) Filter) Filter {
	return func(object Value) (string, bool) {
		if !object.IsObject() {
			return object.raw(), !object.IsSet()
		}
		var members []string
		for key, member := range object.Members {
			if filter := choose(key, member); filter != nil {
				if text, keep := filter(member); keep {
					members = append(members, Value{object.doc, member.index - 1}.raw()+":"+text)
				}
			}
		}
		return "{" + strings.Join(members, ",") + "}", true
	}
}
