package maze

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var (
	movingAIStart = regexp.MustCompile(`(?im)^\s*(type\s+octile\s*$|(height|width)\s+\S+\s+(height|width)\s)`)
	movingAIField = regexp.MustCompile(`(?i)^\s*(height|width)\s+(.*?)\s*$`)
)

// parseMovingAI reads the grid maps of the Moving AI benchmarks. Ground and
// swamp are floor. Trees, water and what is out of bounds are rock.
func parseMovingAI(text string) (*Maze, error) {
	size := map[string]int{}
	m := &Maze{budget: noBudget}
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		var err error
		switch {
		case strings.TrimSpace(line) == "":
		case m.rows > 0:
			err = m.addMovingAIRow(line, number)
		case strings.EqualFold(strings.TrimSpace(line), "map"):
			m.rows, m.cols = size["height"], size["width"]
			if err = checkSize(m.rows, m.cols); err != nil {
				err = errorAt(number, 1, "the height and width above: %w", err)
			}
		default:
			field := movingAIField.FindStringSubmatch(line)
			if field == nil {
				break
			}
			if size[strings.ToLower(field[1])], err = strconv.Atoi(field[2]); err != nil {
				err = errorAt(number, strings.LastIndex(line, field[2])+1,
					"the %s must be a whole number within the limit of %d tiles, not %.20q", field[1], MaxTiles, field[2])
			}
		}
		if err != nil {
			return nil, err
		}
	}
	if m.rows == 0 {
		return nil, errors.New(`this MovingAI file has no "map" line between its header and its rows`)
	}
	if got := len(m.tiles) / m.cols; got < m.rows {
		return nil, errorAt(number, 1, "the file ends after %d rows, but its header says %d", got, m.rows)
	}
	return m, nil
}

// addMovingAIRow grows the maze as rows come, so a false header costs no memory.
func (m *Maze) addMovingAIRow(line string, number int) error {
	if len(m.tiles) == m.rows*m.cols {
		return errorAt(number, 1, "more rows than the %d that the header says", m.rows)
	}
	width, end := 0, 1
	for c := range cells(line) {
		if width++; width > m.cols {
			continue
		}
		end = c.column + 1
		switch unicode.ToUpper(c.letter) {
		case '.', 'G', 'S':
			m.tiles = append(m.tiles, packed{})
		case '@', 'O', 'T', 'W':
			m.tiles = append(m.tiles, packed{kind: Rock})
		default:
			return errorAt(number, c.column, "unknown tile %q: a MovingAI map has . G S for ground and @ O T W for obstacles", c.letter)
		}
	}
	if width != m.cols {
		return errorAt(number, end, "this row has %d tiles, but the header says %d", width, m.cols)
	}
	return nil
}
