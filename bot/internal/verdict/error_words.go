package verdict

import (
	"errors"

	"sudokubot/bot/internal/msg"
	"sudokubot/validator"
)

// DescribeError words an error from package read or the validator for a member.
// It may quote a little of the input, so escape it for Discord.
func DescribeError(err error) msg.Text {
	if text, ok := errors.AsType[msg.Text](err); ok {
		return text
	}
	if e, ok := errors.AsType[*validator.UnknownRuleError](err); ok {
		return msg.New("I don't know the rule \"{rule}\". I know diagonal, anti-knight and anti-king.", e.Name)
	}
	if e, ok := errors.AsType[*validator.MissingGivenError](err); ok {
		return msg.New("That puzzle does not match this board: the puzzle has {digit} in {cell}, and the board does not.", digitName(e.Digit), e.Cell)
	}
	if e, ok := errors.AsType[*validator.SizeMismatchError](err); ok {
		return msg.New("That puzzle does not match this board: the puzzle is {puzzle}x{puzzle}, and the board is {board}x{board}.", e.Puzzle, e.Board)
	}
	return msg.Raw(err.Error())
}
