// Package notebooks holds the course and the manual.
package notebooks

import "embed"

// Files lets an installed labyrinth command copy the course into a folder.
//
//go:embed *.ipynb docs/*
var Files embed.FS
