// Package queue has the two containers that every shortest-route search over a
// network needs: a heap of nodes, and arcs grouped by node.
package queue

// An Entry is a node that waits with a key.
type Entry struct {
	Key  float64
	Node int32
}

// A Heap gives out the entry with the least key first. Unlike container/heap
// it neither allocates nor calls through an interface, in what is the
// innermost loop of the searches.
type Heap []Entry

// Push adds an entry. A node may wait more than once.
func (h *Heap) Push(key float64, node int32) {
	q := append(*h, Entry{})
	i := len(q) - 1
	for ; i > 0 && q[(i-1)/2].Key > key; i = (i - 1) / 2 {
		q[i] = q[(i-1)/2]
	}
	q[i] = Entry{key, node}
	*h = q
}

// Pop removes the entry with the least key.
func (h *Heap) Pop() Entry {
	q := *h
	top, last := q[0], q[len(q)-1]
	n, i := len(q)-1, 0
	for child := 1; child < n; child = 2*i + 1 {
		right := 0 // q[n] still holds last, so there is always a right child to read
		if q[child+1].Key < q[child].Key {
			right = 1
		}
		if child += right; q[child].Key >= last.Key {
			break
		}
		q[i], i = q[child], child
	}
	q[i] = last
	*h = q[:n]
	return top
}

// Group sorts the items 0 to items-1 into groups, in linear time. Those of
// group g are order[first[g]:first[g+1]], in rising order.
func Group(groups, items int, groupOf func(item int) int) (first, order []int32) {
	first, order = make([]int32, groups+2), make([]int32, items)
	for i := range items {
		first[groupOf(i)+2]++
	}
	for g := 2; g < len(first); g++ {
		first[g] += first[g-1]
	}
	for i := range items {
		next := &first[groupOf(i)+1]
		order[*next] = int32(i)
		*next++
	}
	return first[:groups+1], order
}
