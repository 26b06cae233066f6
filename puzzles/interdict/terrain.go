package interdict

import "math"

// sealed is the length of a plan that leaves no way through.
var sealed = math.Inf(-1)

// A terrain is one thread's copy of a maze or a network, as the search sees
// it: numbered elements (tiles, links or nodes) that are each closed, kept
// open or still free. Changes are undone in the reverse of their order.
type terrain interface {
	close(e int32)
	reopen(e int32)
	keep(e int32)
	release(e int32)

	// examine returns the length with the closed elements gone, or sealed.
	// To need it appends free elements, in the order to try them, such that
	// every legal plan that closes further free elements at a cost of at most
	// left, and is longer than both best and this length, closes one of them.
	//
	// It may return any length up to best for a plan that is no longer than
	// best. It may also pass over a plan, if another that is as long has fewer
	// elements, or as many and comes earlier in the tree. It must work after any series of changes, whether or not the
	// states between were examined: threads hand each other such series.
	// A negative left asks for the exact length alone.
	examine(left, best float64, need []int32) (length float64, _ []int32)

	// routes counts the shortest-way searches made so far.
	routes() int64
}
