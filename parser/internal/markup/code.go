package markup

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// identifier reads the words that are more than their letters.
func identifier(text string, i int) (plain string, size int) {
	if isAlnum(byteAt(text, i-1)) {
		return "", 0
	}
	if size := linkSize(text[i:]); size > 0 {
		return Word, size
	}
	rest := head(text[i:], 32)
	word := rest[:spanFunc(rest, isNameByte)]
	switch after := byteAt(rest, len(word)); {
	case isCellName(word):
		return Word, len(word)
	case isNull(text, i, word):
		return Blank, len(word)
	case word == "b" && after == '\'' && byteAt(text, i-1) != '\'': // Rust's b'5'
		return "", len(word)
	case slices.Contains([]string{"Just", "Some", "new"}, word) && after == ' ' && startsItem(text, i):
		if next := text[i+len(word)+1:]; isDigit(byteAt(next, 0)) || constructorSize(next) > 0 {
			return "", len(word)
		}
	case (after == '.' || after == ':') && startsItem(text, i): // Cell.EMPTY
		name := rest[:spanFunc(rest, isQualifiedNameByte)]
		if strings.EqualFold(name[strings.LastIndexAny(name, ".:")+1:], "empty") {
			return Blank, len(name)
		}
	}
	return "", constructorSize(text[i:])
}

// startsItem reports whether text[i] follows the bracket or comma of a list.
func startsItem(text string, i int) bool {
	if byteAt(text, i-1) == ' ' {
		i--
	}
	return isOneOf(byteAt(text, i-1), "[({,;|")
}

func isQualifiedNameByte(c byte) bool { return isNameByte(c) || c == '.' || c == ':' }

// isCellName reports whether a word is such as r4c7 or R10C12.
func isCellName(word string) bool {
	row, rest := span(word[1:], digits), strings.TrimLeft(word[1:], digits)
	return word[0]|0x20 == 'r' && row > 0 && byteAt(rest, 0)|0x20 == 'c' && span(rest[1:], digits) == max(1, len(rest)-1)
}

// comment reads the start of a comment. A short one in a list, such as /* 4 */, is
// passed over whole.
func comment(text string, i int) (plain string, size int) {
	const maxSize = len("/* 1 2 3 4 5 6 7 8 9 */")
	rest := head(text[i:], maxSize)
	if strings.HasPrefix(rest, "//") {
		return Word, 2
	}
	if !strings.HasPrefix(rest, "/*") {
		return "", 0
	}
	// Without a space or a comma in front, these may be blanks and the ends of rows.
	inner, _, closed := strings.Cut(rest[2:], "*/")
	endsItem := len(inner) == 1 && byteAt(rest, 5) == ','
	switch spaced := byteAt(rest, 2) == ' '; {
	case closed && (spaced || endsItem || isOneOf(byteAt(text, i-1), " ,")):
		return " ", len(inner) + len("/**/")
	case spaced:
		return Word, 2
	}
	return "", 0
}

// isNull reports whether the word at text[i] is a language's "nothing".
func isNull(text string, i int, word string) bool {
	english := false
	switch word {
	case "null", "NULL", "Null", "None", "nil", "NIL", "Nil", "NaN", "nan", "NA", "undefined", "nullptr", "UNASSIGNED", "NONE", "NAN":
	case "Nothing", "nothing", "missing", "none", "Empty", "empty", "EMPTY", "Blank", "blank", "BLANK", "Unknown", "UNKNOWN", "false", "False":
		english = true
	default:
		return false
	}
	if len(word) <= 3 && (byteAt(text, i-1) == '.' || byteAt(text, i+len(word)) == '.') { // letters among blanks
		return false
	}
	const reach = 120
	before := strings.TrimRight(text[max(0, i-reach):i], " ")
	after := strings.TrimLeft(head(text[i+len(word):], reach), " ")
	if isLetter(byteAt(after, 0)) && isLetter(byteAt(after, 1)) && !strings.HasPrefix(after, word) {
		return false
	}
	// "missing" after a short row is a remark, and must not make up its length.
	inList := isOneOf(byteAt(before, len(before)-1), ",[({") && isOneOf(byteAt(after, 0), ",])}")
	return !english || inList || strings.Contains(before, word) || strings.Contains(after, word)
}

// constructorSize returns the size of the name in front of a single cell, as in Some(5),
// np.int64(5) or \textbf{5}, or 0.
func constructorSize(text string) int {
	name := spanFunc(head(text, 24), isQualifiedNameByte)
	isName := name >= 2 && isAlnum(text[name-1]) && !isOneOf(text[1], digits+".")
	if isName && isOneOf(byteAt(text, name), "({") && enclosedCell(text[name:]) != "" {
		return name
	}
	return 0
}

// number reads the numbers that are more than their digits.
func number(text string, i int) (plain string, size int) {
	if isOneOf(byteAt(text, i+2), digits+"/:") && isOneOf(byteAt(text, i-1), " \t\n[(-") {
		for _, stamp := range [...]string{"20##-##-##", "20##/##/##", "##/##/20##", "#:##", "##:##", "##:##:##", "##:##:##.###", "##:##:##.######"} {
			if matches(text[i:], stamp) && isOneOf(byteAt(text, i+len(stamp)), " \t\nT]),;-") {
				return Word, len(stamp)
			}
		}
	}
	return typedDigit(text, i)
}

// matches reports whether text starts like a pattern in which # is any digit.
func matches(text, pattern string) bool {
	for i := range len(pattern) {
		if c := byteAt(text, i); c != pattern[i] && (pattern[i] != '#' || !isDigit(c)) {
			return false
		}
	}
	return true
}

// typedDigit reads a number with a type, such as 5L or 0u8.
func typedDigit(text string, i int) (plain string, size int) {
	if !isLetter(byteAt(text, i+1)) || !isOneOf(byteAt(text, i-1), " ,[({") {
		return "", 0
	}
	rest := head(text[i+1:], 8)
	switch suffix := rest[:spanFunc(rest, isAlnum)]; suffix {
	case "L", "n", "u", "u8", "i8", "u16", "u32", "i32", "i64", "usize":
		if isOneOf(byteAt(rest, len(suffix)), ",])}") {
			return text[i : i+1], 1 + len(suffix)
		}
	}
	return "", 0
}

// opening reads a bracket that opens around one cell: [8] and (8) as the bot marks
// them, [ ], or pencil marks such as {129}. The cell keeps its width.
func opening(text string, i int) (plain string, size int) {
	switch cell := enclosedCell(text[i:]); {
	case cell == "":
		// Copying often loses the escape character before a colour code.
		if size := colourCodeSize(text[i:]); size > 0 && text[i+size-1] == 'm' {
			return "", size
		}
		return "", 0
	case cell == " ":
		return " " + Blank + " ", len("[ ]")
	case text[i] == '{' && len(cell) > 1 && IsCandidates(cell) && !isLetter(byteAt(text, i-1)): // but \textbf{12}
		return " " + Marks + " ", len(cell) + len("{}")
	}
	return " ", 1
}

// closing reads the bracket at text[i], if it closes around one cell.
func closing(text string, i int) (plain string, size int) {
	bracket := "[({"[strings.IndexByte("])}", text[i])]
	for open := i - 2; open >= max(0, i-maxEnclosed-1) && text[open] != ','; open-- {
		if text[open] == bracket && enclosedCell(text[open:]) == text[open+1:i] {
			return " ", 1
		}
	}
	return "", 0
}

const maxEnclosed = len("123456789")

// enclosedCell returns the one cell in the brackets that start text, or "".
func enclosedCell(text string) string {
	end := strings.IndexByte(head(text, maxEnclosed+2), "])}"[strings.IndexByte("[({", text[0])])
	if end < 2 {
		return ""
	}
	cell := text[1:end]
	if isSymbol := len(cell) == 1 && isOneOf(cell[0], digits+"ABCDEFGHIJKLMNOP._? "); isSymbol || cell == "10" || cell == "11" || IsCandidates(cell) {
		return cell
	}
	return ""
}

// IsCandidates reports whether a text is digits from 1 to 9 in rising order, as
// pencil marks are written.
func IsCandidates(text string) bool {
	for i := range len(text) {
		if !isOneOf(text[i], digits[1:]) || i > 0 && text[i] <= text[i-1] {
			return false
		}
	}
	return text != ""
}

// quoted reads a quotation mark, or a whole string if it has blanks that only
// the quotes show: "", " ", or a row or board with spaces for its blanks.
func quoted(text string, i int) (plain string, size int) {
	_, open := utf8.DecodeRuneInString(text[i:])
	rest := head(text[i+open:], 85)
	inner := rest[:span(rest, " 123456789")]
	quote, end := utf8.DecodeRuneInString(rest[len(inner):])
	size = open + len(inner) + end
	if !isQuote(quote) || !isOneOf(byteAt(text, i-1), " \t\n,;:=[({") || !isOneOf(byteAt(text, i+size), " \t\n,;])}") {
		return `"`, open
	}
	switch {
	case inner == "" || inner == " ":
		return `"` + Blank + `"`, size
	case (len(inner) == 9 || len(inner) == 81) && strings.Contains(inner, " "):
		return `"` + strings.ReplaceAll(inner, " ", Blank) + `"`, size
	}
	return `"`, open
}

// commands holds the plain text for LaTeX commands. The ones that only set a
// style, or start a row, stand for nothing.
var commands = map[string]string{
	"hline": Border, "toprule": Border, "midrule": Border, "bottomrule": Border, "hdashline": Border,
	"cdot": ".", "bullet": ".", "square": ".", "Box": ".", "ast": "*", "times": "x",
	"quad": " ", "bf": "", "textbf": "", "mathbf": "", "cr": Break, "newline": Break,
}

// escape reads what starts with a backslash: in Markdown, a string or LaTeX.
func escape(text string) (plain string, size int) {
	for _, escapeChar := range [...]string{`\u001b`, `\u001B`, `\x1b`, `\x1B`, `\033`, `\e`} {
		if code, ok := strings.CutPrefix(text, escapeChar); ok && colourCodeSize(code) > 0 {
			return "", len(escapeChar) + colourCodeSize(code)
		}
	}
	rest := head(text[1:], 16)
	name := rest[:spanFunc(rest, isLetter)]
	if plain, ok := commands[name]; ok {
		return plain, 1 + len(name)
	}
	switch {
	case strings.HasPrefix(rest, "phantom{") && byteAt(rest, 9) == '}':
		return Blank, len(`\phantom{0}`)
	case strings.HasPrefix(rest, `\n`) && !isLetter(byteAt(rest, 2)):
		return Break, 3
	case strings.HasPrefix(rest, `\`):
		return Break, 2
	case name != "" && isOneOf(name[0], "nr") && strings.Trim(name[1:], "xXABCDEFG") == "":
		return Break, 2
	case name == "t":
		return "\t", 2
	case name != "":
		return Word, 1
	case isOneOf(byteAt(rest, 0), ",;"):
		return " ", 2
	}
	return "", 1
}
