package source

// A Drawing is what a setter drew on and around a grid.
type Drawing struct{}
