package gitscan

import "strings"

// stringArena makes many short strings in a few allocations, which on a large
// project saves one for each path. The strings are ordinary Go memory.
type stringArena struct{ block strings.Builder }

const arenaBlockSize = 64 << 10

// reserve starts a new block with room for size bytes.
func (a *stringArena) reserve(size int) {
	a.block.Reset()
	a.block.Grow(size)
}

func (a *stringArena) concat(head, tail string) string {
	start := a.makeRoom(len(head) + len(tail))
	a.block.WriteString(head)
	a.block.WriteString(tail)
	return a.block.String()[start:]
}

func (a *stringArena) concatBytes(head string, tail []byte) string {
	start := a.makeRoom(len(head) + len(tail))
	a.block.WriteString(head)
	a.block.Write(tail)
	return a.block.String()[start:]
}

// makeRoom returns where in the block the next string starts.
func (a *stringArena) makeRoom(size int) int {
	if a.block.Cap()-a.block.Len() < size {
		a.reserve(max(size, arenaBlockSize))
	}
	return a.block.Len()
}
