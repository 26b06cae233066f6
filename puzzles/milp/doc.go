// Package milp states interdiction as a mixed-integer linear program, writes
// it for any solver, and solves it with HiGHS as a second opinion.
//
// The keeper maximises what the hero minimises, and no solver takes both at
// once. Duality turns the hero round. Give each tile a price that rises by at
// most one across each open passage: the gap between entrance and treasure is
// then at most the length of any route, and the best prices make it equal to
// the shortest. So the keeper maximises over walls and prices together:
//
//	maximise    price(treasure) − price(entrance)
//	subject to  price(v) − price(u) ≤ 1 + M·wall(u)    for each step from u to v
//	            Σ wall ≤ budget,  each wall 0 or 1
//	            one unit of flow from entrance to treasure avoids the walls
//
// A wall switches its constraints off, if M is large enough. The flow stops
// the keeper from sealing the maze and claiming a length made of M.
//
// [Price] gives the prices for one plan, [Maze] builds the program, and
// [HiGHS.Maze] solves it and checks the answer.
package milp
