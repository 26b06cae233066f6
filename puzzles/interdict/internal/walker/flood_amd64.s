//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// SI batch, BX shape, DI the layer, AX its time, DX the bytes in a layer.
// Z0 to Z8 are the tiles reached (along rows, if there is ice), Z9 to Z17 those
// reached along columns, and Z18 to Z26 the open tiles.
#define ABOVE  Z27
#define BELOW  Z28
#define GROWN  Z29
#define T      Z30
#define U      Z31

// Truth tables for VPTERNLOGQ c, b, a, which leaves its result in a.
#define ANY      $0xfe // a | b | c
#define EITHERIN $0xa8 // (a | b) & c
#define ORDIFF   $0xf6 // a | (b ^ c)
#define ORUNLESS $0xf4 // a | (b &^ c)

#define ENTER \
	MOVQ b+0(FP), SI; \
	MOVQ s+8(FP), BX; \
	MOVQ batch_layers(SI), DI; \
	MOVQ shape_words(BX), CX; \
	IMUL3Q $64, CX, DX; \
	MOVQ $-1, AX

#define LOAD(k, along, across, open) \
	VMOVDQU64 (k*64)(DI), along; \
	VMOVDQA64 along, across; \
	VPBROADCASTQ (shape_walls+k*8)(BX), open; \
	VPANDNQ (batch_open+k*64)(SI), open, open

// BEGIN starts a step: the first and last words are neighbours, a row apart.
#define BEGIN(first, last) \
	VPSLLVQ.BCST shape_stride(BX), last, ABOVE; \
	VPSRLVQ.BCST shape_stride(BX), first, BELOW; \
	VPXORQ GROWN, GROWN, GROWN; \
	ADDQ DX, DI; \
	INCQ AX

// PLAIN spreads one word. Of its two neighbours, late is the last to be ready.
#define PLAIN(k, word, early, late, open) \
	VPSLLQ $1, word, T; \
	VPSRLQ $1, word, U; \
	VPTERNLOGQ ANY, late, U, T; \
	VPORQ early, word, U; \
	VPTERNLOGQ EITHERIN, open, U, T; \
	VPTERNLOGQ ORDIFF, word, T, GROWN; \
	VMOVDQA64 word, ABOVE; \
	VMOVDQA64 T, word; \
	VMOVDQU64 T, (k*64)(DI)

#define ICE(k, along, across, below, open) \
	VPSLLQ $1, along, T; \
	VPSRLQ $1, along, U; \
	VPTERNLOGQ ANY, along, U, T; \
	VPTERNLOGQ ANY, across, below, ABOVE; \
	VMOVDQA64 ABOVE, U; \
	VPTERNLOGQ.BCST ORUNLESS, (shape_ice+k*8)(BX), T, U; \
	VPTERNLOGQ.BCST ORUNLESS, (shape_ice+k*8)(BX), ABOVE, T; \
	VPANDQ open, T, T; \
	VPANDQ open, U, U; \
	VPTERNLOGQ ORDIFF, along, T, GROWN; \
	VPTERNLOGQ ORDIFF, across, U, GROWN; \
	VMOVDQA64 across, ABOVE; \
	VMOVDQA64 T, along; \
	VMOVDQA64 U, across; \
	VMOVDQU64 T, (k*64)(DI)

#define REPEAT(step) \
	VPTESTMQ GROWN, GROWN, K1; \
	KORTESTW K1, K1; \
	JNZ step; \
	VZEROUPPER; \
	MOVQ AX, ret+16(FP); \
	RET

// LOADALL loads as many words as there are, and jumps to the loop for them.
#define LOADALL \
	LOAD(0, Z0, Z9, Z18); \
	LOAD(1, Z1, Z10, Z19); \
	LOAD(2, Z2, Z11, Z20); \
	CMPQ CX, $3; \
	JEQ words3; \
	LOAD(3, Z3, Z12, Z21); \
	CMPQ CX, $4; \
	JEQ words4; \
	LOAD(4, Z4, Z13, Z22); \
	LOAD(5, Z5, Z14, Z23); \
	CMPQ CX, $6; \
	JEQ words6; \
	LOAD(6, Z6, Z15, Z24); \
	LOAD(7, Z7, Z16, Z25); \
	LOAD(8, Z8, Z17, Z26)

// func floodPlain(b *batch, s *shape) int
TEXT ·floodPlain(SB), NOSPLIT, $0-24
	ENTER
	LOADALL

words9:
	BEGIN(Z0, Z8)
	PLAIN(0, Z0, Z1, ABOVE, Z18)
	PLAIN(1, Z1, Z2, ABOVE, Z19)
	PLAIN(2, Z2, Z3, ABOVE, Z20)
	PLAIN(3, Z3, Z4, ABOVE, Z21)
	PLAIN(4, Z4, Z5, ABOVE, Z22)
	PLAIN(5, Z5, Z6, ABOVE, Z23)
	PLAIN(6, Z6, Z7, ABOVE, Z24)
	PLAIN(7, Z7, Z8, ABOVE, Z25)
	PLAIN(8, Z8, ABOVE, BELOW, Z26)
	REPEAT(words9)

words6:
	BEGIN(Z0, Z5)
	PLAIN(0, Z0, Z1, ABOVE, Z18)
	PLAIN(1, Z1, Z2, ABOVE, Z19)
	PLAIN(2, Z2, Z3, ABOVE, Z20)
	PLAIN(3, Z3, Z4, ABOVE, Z21)
	PLAIN(4, Z4, Z5, ABOVE, Z22)
	PLAIN(5, Z5, ABOVE, BELOW, Z23)
	REPEAT(words6)

words4:
	BEGIN(Z0, Z3)
	PLAIN(0, Z0, Z1, ABOVE, Z18)
	PLAIN(1, Z1, Z2, ABOVE, Z19)
	PLAIN(2, Z2, Z3, ABOVE, Z20)
	PLAIN(3, Z3, ABOVE, BELOW, Z21)
	REPEAT(words4)

words3:
	BEGIN(Z0, Z2)
	PLAIN(0, Z0, Z1, ABOVE, Z18)
	PLAIN(1, Z1, Z2, ABOVE, Z19)
	PLAIN(2, Z2, ABOVE, BELOW, Z20)
	REPEAT(words3)

// func floodIce(b *batch, s *shape) int
TEXT ·floodIce(SB), NOSPLIT, $0-24
	ENTER
	LOADALL

words9:
	BEGIN(Z9, Z17)
	ICE(0, Z0, Z9, Z10, Z18)
	ICE(1, Z1, Z10, Z11, Z19)
	ICE(2, Z2, Z11, Z12, Z20)
	ICE(3, Z3, Z12, Z13, Z21)
	ICE(4, Z4, Z13, Z14, Z22)
	ICE(5, Z5, Z14, Z15, Z23)
	ICE(6, Z6, Z15, Z16, Z24)
	ICE(7, Z7, Z16, Z17, Z25)
	ICE(8, Z8, Z17, BELOW, Z26)
	REPEAT(words9)

words6:
	BEGIN(Z9, Z14)
	ICE(0, Z0, Z9, Z10, Z18)
	ICE(1, Z1, Z10, Z11, Z19)
	ICE(2, Z2, Z11, Z12, Z20)
	ICE(3, Z3, Z12, Z13, Z21)
	ICE(4, Z4, Z13, Z14, Z22)
	ICE(5, Z5, Z14, BELOW, Z23)
	REPEAT(words6)

words4:
	BEGIN(Z9, Z12)
	ICE(0, Z0, Z9, Z10, Z18)
	ICE(1, Z1, Z10, Z11, Z19)
	ICE(2, Z2, Z11, Z12, Z20)
	ICE(3, Z3, Z12, BELOW, Z21)
	REPEAT(words4)

words3:
	BEGIN(Z9, Z11)
	ICE(0, Z0, Z9, Z10, Z18)
	ICE(1, Z1, Z10, Z11, Z19)
	ICE(2, Z2, Z11, BELOW, Z20)
	REPEAT(words3)
