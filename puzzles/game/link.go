package game

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"github.com/labyrinth-keeper/labyrinth/puzzles/belief"
	"github.com/labyrinth-keeper/labyrinth/puzzles/grundy"
	"github.com/labyrinth-keeper/labyrinth/puzzles/maze"
)

// A Mode is one of the games that can be played on a maze.
type Mode string

// The rules of the last two are in packages grundy and belief.
const (
	Walls Mode = "walls" // make the hero's way long
	Duel  Mode = "duel"  // two keepers take turns to wall the hero's route
	Hunt  Mode = "hunt"  // search the rooms for a hero whom you cannot see
)

// A Link is a game as it is shared. In a duel, Walls are the moves of both
// keepers in turn. In a hunt they are the rooms searched, in order, and the
// maze's budget, if it has one, is the number of searchers.
//
// Its text is "game=1." and then, in unpadded URL-safe base64, three lines and
// their CRC-32 (four bytes, high first). The lines are the mode, the walls as
// "1,2 3,4", and the maze as a Pathery map code.
type Link struct {
	Mode  Mode
	Maze  *maze.Maze
	Walls []maze.Pos
}

const (
	linkVersion  = "1"
	maxLinkBytes = 1 << 17 // twice what the largest maze needs
)

var (
	// ErrNoLink means that a text does not even look like a link.
	ErrNoLink = errors.New("this is not a link to a game")

	errDamaged = errors.New("this link is damaged, perhaps cut short when it was copied: ask for it again")

	linkPattern = regexp.MustCompile(`(?s)(?:^[\s"'<(]*|#)game(?:=|%3[dD])(\d*)(.*)`)
)

// String returns the link's text, which goes after the "#" of a game's address.
func (l Link) String() string {
	data := []byte(string(l.Mode) + "\n" + maze.FormatWalls(l.Walls) + "\n" + l.Maze.Code())
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	return "game=" + linkVersion + "." + base64.RawURLEncoding.EncodeToString(data)
}

// ParseLink reads a link, with or without an address before it. Mail may have
// wrapped it over lines or put it in brackets.
func ParseLink(text string) (Link, error) {
	part := linkPattern.FindStringSubmatch(text[:min(len(text), maxLinkBytes)])
	if part == nil {
		return Link{}, ErrNoLink
	}
	version := part[1]
	body, dotted := strings.CutPrefix(strings.Join(strings.Fields(part[2]), ""), ".")
	if version == "" || !dotted {
		return Link{}, errDamaged
	}
	if version != linkVersion {
		return Link{}, fmt.Errorf("this link is in format %.9s, but this game reads format %s: upgrade Labyrinth", version, linkVersion)
	}
	data, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(body, `"'>).,`))
	end := len(data) - crc32.Size
	if err != nil || end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return Link{}, errDamaged
	}
	lines := strings.SplitN(string(data[:end]), "\n", 3)
	if len(lines) < 3 {
		return Link{}, errDamaged
	}
	l := Link{Mode: Mode(lines[0])}
	if l.Walls, err = maze.ParseWalls(lines[1]); err == nil {
		l.Maze, err = maze.ParseBoard(lines[2])
	}
	if err == nil {
		err = l.Check()
	}
	if err != nil {
		return Link{}, fmt.Errorf("this link cannot be played: %w", err)
	}
	return l, nil
}

// Check says why the link's game cannot be played, or returns nil.
func (l Link) Check() error {
	if err := checkSize(l.Maze); err != nil {
		return err
	}
	switch l.Mode {
	case Walls:
		_, err := New(l.Maze, l.Walls...)
		return err
	case Duel:
		position, err := grundy.Duel(l.Maze)
		for i := 0; i < len(l.Walls) && err == nil; i++ {
			position, err = position.Play(l.Walls[i])
		}
		return err
	case Hunt:
		return l.checkHunt()
	}
	return fmt.Errorf("there is no game called %.20q: the games are %s, %s and %s", l.Mode, Walls, Duel, Hunt)
}

// These keep a hunt's page quick, as its counts of histories grow with each round.
const (
	maxHuntRooms = 100
	maxSearches  = 2000
)

func (l Link) checkHunt() error {
	rooms, err := belief.FromMaze(l.Maze)
	if err != nil {
		return err
	}
	searchers, named := l.Maze.Budget()
	switch {
	case rooms.Len() > maxHuntRooms:
		return fmt.Errorf("the hunt takes up to %d rooms, and this maze has %d", maxHuntRooms, rooms.Len())
	case named && (searchers < 1 || searchers > rooms.Len()):
		return fmt.Errorf("a hunt in %d rooms takes from 1 to %[1]d searchers", rooms.Len())
	case len(l.Walls) > maxSearches:
		return fmt.Errorf("a hunt ends after %d searches", maxSearches)
	}
	if i := slices.IndexFunc(l.Walls, func(p maze.Pos) bool { return rooms.At(p.Row, p.Col) < 0 }); i >= 0 {
		return fmt.Errorf("there is no room at %v", l.Walls[i])
	}
	return nil
}
