// Package read turns what a member sent into boards: the text, the files, the
// short links, and the message that it answers. Each is read once, into a
// [Reading] that chat and the club share. It checks nothing, and knows no contest.
//
//	attachment  downloads files, in fair turns and bounded memory
//	shortlink   looks up SudokuPad's short links
package read
