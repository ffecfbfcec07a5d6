package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"
)

// commonOptions make a connection wait two seconds for another process's lock,
// and hold its page cache to 256 KB: the operating system caches the rest.
const commonOptions = "_pragma=busy_timeout(2000)&_pragma=cache_size(-256)&"

// connect returns a pool of one connection, which is opened on first use.
func connect(path, options string) *sql.DB {
	db := sql.OpenDB(connector(fileURI(path) + "?" + commonOptions + options))
	db.SetMaxOpenConns(1)
	return db
}

// A connector is a database's URI, as a [driver.Connector].
type connector string

func (c connector) Driver() driver.Driver { return &sqlite.Driver{} }

func (c connector) Connect(context.Context) (driver.Conn, error) { return c.Driver().Open(string(c)) }

// fileURI escapes a path, in which SQLite would give ?, # and % a meaning.
func fileURI(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	path = filepath.ToSlash(path)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // a Windows drive
	}
	return (&url.URL{Scheme: "file", Path: path}).String()
}

func exec(ctx context.Context, tx *sql.Tx, statement string, args ...any) error {
	_, err := tx.ExecContext(ctx, statement, args...)
	return err
}

// execAll runs statements that take the same arguments.
func execAll(ctx context.Context, tx *sql.Tx, statements []string, args ...any) error {
	for _, statement := range statements {
		if err := exec(ctx, tx, statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// insert adds a row to a table. names lists the columns of its values.
func insert(ctx context.Context, tx *sql.Tx, table, names string, values []any) error {
	return exec(ctx, tx, `INSERT INTO `+table+` (`+names+`) VALUES (?`+strings.Repeat(`, ?`, len(values)-1)+`)`, values...)
}

// A querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// columns says where in a T each column of a query goes.
type columns[T any] func(*T) []any

// only is the columns of a query that has just one.
func only[T any](value *T) []any { return []any{value} }

// all returns every row of a query.
func all[T any](ctx context.Context, q querier, into columns[T], query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var values []T
	for rows.Next() {
		var value T
		if err := rows.Scan(into(&value)...); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}

// first returns the first row of a query, and whether there is one.
func first[T any](ctx context.Context, q querier, into columns[T], query string, args ...any) (T, bool, error) {
	var value T
	err := q.QueryRowContext(ctx, query, args...).Scan(into(&value)...)
	if errors.Is(err, sql.ErrNoRows) {
		return value, false, nil
	}
	return value, err == nil, err
}

// millis keeps a time as Unix milliseconds, and the zero time as NULL.
type millis struct{ time *time.Time }

func (m millis) Scan(column any) error {
	var n sql.NullInt64
	err := n.Scan(column)
	if n.Valid {
		*m.time = time.UnixMilli(n.Int64).UTC()
	}
	return err
}

func (m millis) Value() (driver.Value, error) {
	if m.time.IsZero() {
		return nil, nil
	}
	return m.time.UnixMilli(), nil
}
