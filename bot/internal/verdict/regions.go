package verdict

import (
	"math"

	"sudokubot/validator"
)

// RegionLetters returns a letter from 'a' for each cell's jigsaw region, or ""
// for boxes. Buttons and the store keep regions in this form.
func RegionLetters(rules validator.Rules) string {
	if !rules.Jigsaw() {
		return ""
	}
	var letters []byte
	for cell := range rules.Cells() {
		letters = append(letters, byte('a'+rules.Region(cell)))
	}
	return string(letters)
}

// RulesFor returns the rules of a board with so many cells and these [RegionLetters].
func RulesFor(cells int, regionLetters string) (validator.Rules, error) {
	rules, err := validator.Classic(int(math.Sqrt(float64(cells))))
	if err != nil || regionLetters == "" {
		return rules, err
	}
	labels := make([]int, len(regionLetters))
	for i := range labels {
		labels[i] = int(regionLetters[i])
	}
	return rules.WithRegions(labels)
}
