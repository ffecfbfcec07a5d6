package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"net/url"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/joho/godotenv"

	"sudokubot/bot"
	"sudokubot/parser"
)

// loadSettings reads the environment, and .env for what that leaves empty.
func loadSettings() (bot.Config, error) {
	file, err := readDotEnv(".env")
	if err != nil {
		return bot.Config{}, usageError{err}
	}
	cfg, err := configFrom(func(name string) string {
		return cmp.Or(unquote(os.Getenv(name)), unquote(file[name]))
	})
	if err != nil {
		return bot.Config{}, usageError{err}
	}
	return cfg, nil
}

func readDotEnv(name string) (map[string]string, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, nil // a Python environment, or Docker's stand-in for a missing file
	}
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	settings := make(map[string]string)
	// A line at a time, because godotenv's own errors quote the file, token and all.
	for n, line := range strings.Split(parser.Decode(data), "\n") {
		if line = strings.TrimSpace(line); isNote(line) {
			continue
		}
		pairs, err := godotenv.Unmarshal(line)
		if _, nameless := pairs[""]; err != nil || nameless {
			return nil, fmt.Errorf("line %d of %s is not NAME=value; look for a missing = or quote", n+1, name)
		}
		maps.Copy(settings, pairs)
	}
	return settings, nil
}

// isNote reports whether a line is a title or a remark, such as "=== Bot ===".
func isNote(line string) bool {
	name, _, assigns := strings.Cut(line, "=")
	return (!assigns || !strings.ContainsFunc(name, unicode.IsLetter)) && !strings.Contains(line, "DISCORD_")
}

func configFrom(setting func(name string) string) (bot.Config, error) {
	cfg := bot.Config{
		Token:      cleanToken(setting("DISCORD_TOKEN")),
		GuildID:    setting("DISCORD_GUILD_ID"),
		APIURL:     strings.TrimRight(setting("DISCORD_API_URL"), "/"),
		Database:   cmp.Or(setting("SUDOKU_DB"), "sudokubot.db"),
		HealthAddr: setting("HEALTH_ADDR"),

		SudokuPadURL: strings.TrimRight(setting("SUDOKUPAD_URL"), "/"),
		BackupDir:    setting("SUDOKU_BACKUP_DIR"),
	}
	if strings.ContainsFunc(cfg.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return cfg, errors.New("DISCORD_TOKEN holds a space or another character that no token has; copy it again")
	}
	if _, err := strconv.ParseUint(cfg.GuildID, 10, 64); cfg.GuildID != "" && err != nil {
		return cfg, errors.New("DISCORD_GUILD_ID must be a server's id, which is all digits; with Developer Mode on, right-click the server and choose Copy Server ID")
	}
	if cfg.SudokuPadURL != "" && !isWebAddress(cfg.SudokuPadURL) {
		return cfg, errors.New("SUDOKUPAD_URL must be an origin, such as https://sudokupad.app")
	}
	if cfg.APIURL != "" && !isWebAddress(cfg.APIURL) {
		return cfg, errors.New("DISCORD_API_URL must be an origin, such as http://127.0.0.1:8080")
	}
	var err error
	cfg.Log, err = newLogger(setting("LOG_LEVEL"), setting("LOG_FORMAT"))
	return cfg, err
}

func isWebAddress(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}

// unquote drops the quotes and spaces that shells, editors and Docker's env
// files leave around a value.
func unquote(value string) string {
	return strings.TrimFunc(value, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"'“”‘’`, r) })
}

func cleanToken(token string) string {
	if prefix, rest, found := strings.Cut(token, " "); found && strings.EqualFold(prefix, "Bot") {
		return unquote(rest)
	}
	return token
}

func newLogger(level, format string) (*slog.Logger, error) {
	var threshold slog.Level
	if strings.EqualFold(level, "warning") {
		level = "warn"
	}
	if threshold.UnmarshalText([]byte(cmp.Or(level, "info"))) != nil {
		return nil, fmt.Errorf("LOG_LEVEL is %q; use debug, info, warn or error", level)
	}
	options := &slog.HandlerOptions{Level: threshold}
	switch strings.ToLower(format) {
	case "", "text":
		return slog.New(slog.NewTextHandler(os.Stderr, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(os.Stderr, options)), nil
	}
	return nil, fmt.Errorf("LOG_FORMAT is %q; use text or json", format)
}
