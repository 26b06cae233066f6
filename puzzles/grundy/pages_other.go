//go:build !linux

package grundy

func askForHugePages([]note) {}
