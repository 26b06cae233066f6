// Package grundy solves impartial games: two players have the same moves, and
// who cannot move loses.
//
// Every position of such a game plays like one heap of Nim. The size of that
// heap is its Grundy value: the least number that is not the value of a
// position one move away (see [Mex]). The player to move loses exactly when
// the value is 0, and the value of several games side by side is the XOR of
// their values.
//
// There are three ways in:
//
//   - Any game, given as a function from a position to the next ones: [NewGame].
//   - Games on heaps of tokens: [ParseRule] and [Heaps], and [Wythoff].
//   - Games on a maze: [Duel], [Cram] and [NodeKayles], then [Solve] or [Analyse].
//
// Running out of work or time is an answer, not an error: the value is
// [Unknown], and the result says why.
package grundy
