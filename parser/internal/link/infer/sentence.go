package infer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A sentence is one of the rules text, cut down to what can state a rule.
type sentence struct {
	words           []string // the stems of the terms and numbers, in order
	joined          string   // the same, each between spaces
	unknown         int      // how many words are neither those nor filler
	foreign         []string // those of its words that no rule that is checked explains
	explains, names []*kind  // a kind that it explains is not among those that it names
	isOnTopic       bool     // it speaks of digits, cells or rules, or is not in English
}

var (
	spellings = strings.NewReplacer(`\n`, "\n", "e.g.", "eg", "i.e.", "ie", "e. g.", "eg", "i. e.", "ie", "for example", "eg", "for instance", "eg",
		"n't", " not", "n’t", " not", "'s", "", "’s", "", "`s", "", "×", "x", ",", " , ", "(s)", "", " while ", ";", " whereas ", ";")
	// An example or a rewording runs to the end of its brackets or its sentence. A list may be numbered.
	examples = regexp.MustCompile(`\((eg|ie)\b[^).\n]*\)?|\b(eg|ie|example|so if)\b[^.\n]*|(?m:^)\d[.)] `)
	// A number before a thing that is drawn only counts it.
	counts = regexp.MustCompile(` [2-8] (?:additional )?(circl|region|cag|lin|arrow|thermo|window) `)
	// "All dots are given" states a rule, and "not all" or "not necessarily" denies it.
	allGivenWords = regexp.MustCompile(`\b(not )?(?:necessarily )?(?:all|every)\b([^.,;()\n]*?) (?:are|is|have been) (?:given|shown|marked)\b`)
)

// A text is a list of sentences.
type text []*sentence

func (t text) says(p pattern) bool {
	return slices.ContainsFunc(t, func(sen *sentence) bool { return sen.matches(p) })
}

func sentencesOf(rules string, size int) (all text) {
	if rules == "" {
		return nil
	}
	rules = examples.ReplaceAllString(spellings.Replace(strings.Map(plainLetter, rules)), " ")
	rules = allGivenWords.ReplaceAllString(rules, "${1}allgiven$2")
	n := strconv.Itoa(size)
	allDigits := strings.NewReplacer(" 1 "+n+" ", " alldigit ", " 1 to "+n+" ", " alldigit ", " 1 through "+n+" ", " alldigit ")
	for part := range strings.FieldsFuncSeq(rules, func(r rune) bool { return strings.ContainsRune(".!;•\n", r) }) {
		var stems []string
		for word := range strings.FieldsFuncSeq(part, isWordBreak) {
			if word = standardWord(word, size); word != "" {
				stems = append(stems, word)
			}
		}
		phrased := counts.ReplaceAllString(allDigits.Replace(" "+strings.Join(stems, " ")+" "), " $1 ")
		for _, p := range phrases {
			phrased = strings.ReplaceAll(phrased, p.from, p.to)
		}
		all = append(all, newSentence(strings.Fields(phrased)))
	}
	return all
}

// plainLetter gives lower case, also for the bold and italic letters of Unicode.
func plainLetter(r rune) rune {
	if '𝐀' <= r && r <= '𝚣' {
		return 'a' + (r-'𝐀')%26
	}
	return unicode.ToLower(r)
}

// isWordBreak leaves symbols such as < and = in the words, as they can state a rule.
func isWordBreak(r rune) bool {
	return r != ',' && (unicode.IsSpace(r) || unicode.IsPunct(r) || r == '+')
}

// standardWord returns one stem for all the ways to write a word, or "" for one that says nothing.
func standardWord(word string, size int) string {
	if rows, columns, isShape := strings.Cut(word, "x"); isShape && isNumber(rows) {
		height, _ := strconv.Atoi(rows)
		if width, _ := strconv.Atoi(columns); height*width == size || height == size && width == size {
			return ""
		}
	}
	word = stem(word)
	if standard, ok := synonyms[word]; ok {
		return standard
	}
	return word
}

func stem(word string) string {
	const shortest = 3
	for _, ending := range [...]string{"s", "ing", "ed", "ly", "e"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && (len(rest) >= shortest || isNumber(rest)) && !strings.HasSuffix(word, "ss") {
			word = rest
		}
	}
	return word
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func newSentence(stems []string) *sentence {
	s := new(sentence)
	for _, word := range stems {
		switch {
		case terms[word] || isNumber(word) && len(word) < len("2024"):
			s.words = append(s.words, word)
		case !filler[word]:
			s.unknown += choose(strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "", 1, 2) // a formula says more than a word
		}
		s.isOnTopic = s.isOnTopic || topics[word] || strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) })
	}
	s.joined = " " + strings.Join(s.words, " ") + " "
	for _, k := range kinds {
		if s.matches(k.says) {
			s.explains = append(s.explains, k)
		} else if s.matches(k.name) {
			s.names = append(s.names, k)
		}
	}
	return s
}

// numbers returns the sentence's numbers, but for some that its kind of rule always has.
func (s *sentence) numbers(except ...int) (all []int) {
	for _, word := range s.words {
		if n, err := strconv.Atoi(word); err == nil && !slices.Contains(except, n) {
			all = append(all, n)
		}
	}
	return all
}

// number returns the last of the numbers, or 0.
func (s *sentence) number(except ...int) int {
	all := append([]int{0}, s.numbers(except...)...)
	return all[len(all)-1]
}

// numberAfter returns the number that is next after a term, or 0.
func (s *sentence) numberAfter(term string) int {
	_, rest, _ := strings.Cut(s.joined, spaced(term))
	next, _, _ := strings.Cut(rest, " ")
	n, _ := strconv.Atoi(next)
	return n
}

// A pattern is a list of conditions that a sentence must all meet. It is written
// as "cage & sum|different & !diagonal", where terms may also stand side by side.
type pattern []condition

type condition struct {
	anyOf     []string
	isNegated bool
}

func patternOf(written string) (p pattern) {
	for part := range strings.FieldsFuncSeq(written, func(r rune) bool { return r == '&' }) {
		var c condition
		part, c.isNegated = strings.CutPrefix(strings.TrimSpace(part), "!")
		for option := range strings.SplitSeq(part, "|") {
			c.anyOf = append(c.anyOf, spaced(option))
		}
		p = append(p, c)
	}
	return p
}

func (s *sentence) matches(p pattern) bool {
	return len(p) > 0 && len(s.words) > 0 && !slices.ContainsFunc(p, func(c condition) bool {
		return c.isNegated == slices.ContainsFunc(c.anyOf, func(option string) bool { return strings.Contains(s.joined, option) })
	})
}

func stems(words string) []string {
	all := strings.Fields(words)
	for i, word := range all {
		all[i] = stem(word)
	}
	return all
}

func spaced(words string) string { return " " + strings.Join(stems(words), " ") + " " }
