package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"
)

// A querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// all returns every row of a query. A struct takes the columns that it has
// [fields] for, and any other type takes the only column.
func all[T any](ctx context.Context, q querier, query string, args ...any) (values []T, err error) {
	rows, err := q.QueryContext(ctx, query, bind(args)...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()

	var value T
	var into []any
	for rows.Next() {
		if into == nil {
			into = targets(rows, &value)
		}
		if err := rows.Scan(into...); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}

// targets returns where in a value each column goes.
func targets(rows *sql.Rows, value any) (into []any) {
	byColumn := fields(value)
	if len(byColumn) == 0 {
		return []any{value}
	}
	columns, _ := rows.Columns() // it fails only once they are closed, and then so does Scan
	for _, column := range columns {
		into = append(into, cmp.Or[any](byColumn[column], new(any)))
	}
	return into
}

// first returns the first row of a query, and whether there is one.
func first[T any](ctx context.Context, q querier, query string, args ...any) (value T, found bool, err error) {
	values, err := all[T](ctx, q, query, args...)
	if len(values) == 0 || err != nil {
		return value, false, err
	}
	return values[0], true, nil
}

// named are the arguments of a statement's :name parameters.
type named map[string]any

// fields returns pointers to the fields of a struct and of those within it. A
// field's column is its db tag, or else its name in lower case; "-" means none.
func fields(row any) named {
	byColumn := named{}
	if value := reflect.ValueOf(row).Elem(); value.Kind() == reflect.Struct {
		for field, value := range value.Fields() {
			switch column, pointer := cmp.Or(field.Tag.Get("db"), strings.ToLower(field.Name)), value.Addr().Interface(); {
			case field.Type == reflect.TypeFor[time.Time]():
				byColumn[column] = millis{pointer.(*time.Time)}
			case value.Kind() == reflect.Struct:
				maps.Copy(byColumn, fields(pointer))
			case column != "-":
				byColumn[column] = pointer
			}
		}
	}
	return byColumn
}

// values returns the end of an INSERT that takes a row's [fields] as its arguments.
func values(row named) string {
	columns := slices.Sorted(maps.Keys(row))
	return ` (` + strings.Join(columns, `, `) + `) VALUES (:` + strings.Join(columns, `, :`) + `)`
}

// bind lets an argument be [named], or a time.
func bind(args []any) (bound []any) {
	for _, arg := range args {
		switch arg := arg.(type) {
		case named:
			for name, value := range arg {
				bound = append(bound, sql.Named(name, bind([]any{value})[0]))
			}
		case time.Time:
			bound = append(bound, millis{&arg})
		default:
			bound = append(bound, arg)
		}
	}
	return bound
}

// millis keeps a time as Unix milliseconds, and the zero time as NULL.
type millis struct{ time *time.Time }

func (m millis) Scan(column any) error {
	*m.time = time.Time{}
	if n, ok := column.(int64); ok {
		*m.time = time.UnixMilli(n).UTC()
	}
	return nil
}

func (m millis) Value() (driver.Value, error) {
	if m.time.IsZero() {
		return nil, nil
	}
	return m.time.UnixMilli(), nil
}
