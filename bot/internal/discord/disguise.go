package discord

import "bytes"

// disguise reports whether a gateway message is an event, and if so turns its
// name to lower case in place. discordgo then delivers it raw, as it does any
// event that it does not know. Its own decoding takes longer than all the rest
// of the intake, and on a malformed server it panics where nothing can recover.
//
// READY keeps its name, because discordgo needs it in order to resume.
func disguise(message []byte) bool {
	name := eventName(message)
	if string(name) != "READY" {
		for i, c := range name {
			if 'A' <= c && c <= 'Z' {
				name[i] = c - 'A' + 'a'
			}
		}
	}
	return len(name) > 0
}

// eventName finds the string under the key "t" without parsing. No event has
// such a key inside, and no text can pose as one, since its quotes are escaped.
func eventName(message []byte) []byte {
	const space = " \t\r\n"
	for {
		_, rest, found := bytes.Cut(message, []byte(`"t"`))
		if !found {
			return nil
		}
		message = rest
		rest, isKey := bytes.CutPrefix(bytes.TrimLeft(rest, space), []byte(`:`))
		rest, isString := bytes.CutPrefix(bytes.TrimLeft(rest, space), []byte(`"`))
		if isKey && isString {
			name, _, _ := bytes.Cut(rest, []byte(`"`))
			return name
		}
	}
}
