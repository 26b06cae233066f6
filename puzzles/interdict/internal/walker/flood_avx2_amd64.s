//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// SI batch, BX shape, DI the layer, AX its time, DX the bytes in a layer.
// R8 is the half of the lanes at hand and R9 the word, both in bytes, and R10
// the word's number. The frame holds the tiles reached along columns, with a
// word before the first and one after the last.
#define ALONG  Y0
#define ACROSS Y1
#define ABOVE  Y2
#define BYROW  Y3
#define BYCOL  Y4
#define OPEN   Y5
#define T      Y6
#define GROWN  Y7
#define STRIDE X8

// func floodHalves(b *batch, s *shape) int
TEXT ·floodHalves(SB), 0, $704-24
	MOVQ  b+0(FP), SI
	MOVQ  s+8(FP), BX
	MOVQ  batch_layers(SI), DI
	MOVQ  shape_words(BX), DX
	SHLQ  $6, DX
	VMOVQ shape_stride(BX), STRIDE
	MOVQ  $-1, AX
	XORQ  R9, R9

load:
	VMOVDQU (DI)(R9*1), T
	VMOVDQU T, 64(SP)(R9*1)
	ADDQ    $32, R9
	CMPQ    R9, DX
	JLT     load

step:
	VPXOR GROWN, GROWN, GROWN
	LEAQ  (DI)(DX*1), R11
	XORQ  R8, R8

half:
	LEAQ    (R8)(DX*1), R9
	VMOVDQU (SP)(R9*1), ABOVE
	VPSLLQ  STRIDE, ABOVE, ABOVE
	VMOVDQU 64(SP)(R8*1), T
	VPSRLQ  STRIDE, T, T
	VMOVDQU T, 64(SP)(R9*1)
	MOVQ    R8, R9
	XORQ    R10, R10

word:
	VPBROADCASTQ shape_walls(BX)(R10*8), OPEN
	VPANDN       batch_open(SI)(R9*1), OPEN, OPEN
	VMOVDQU      (DI)(R9*1), ALONG
	VMOVDQU      64(SP)(R9*1), ACROSS
	VPSLLQ       $1, ALONG, BYROW
	VPSRLQ       $1, ALONG, T
	VPOR         ALONG, BYROW, BYROW
	VPOR         T, BYROW, BYROW
	VPOR         128(SP)(R9*1), ACROSS, BYCOL
	VPOR         ABOVE, BYCOL, BYCOL
	VPOR         BYROW, BYCOL, T
	VPBROADCASTQ shape_ice(BX)(R10*8), ABOVE
	VPANDN       T, ABOVE, T
	VPOR         T, BYROW, BYROW
	VPOR         T, BYCOL, BYCOL
	VPAND        OPEN, BYROW, BYROW
	VPAND        OPEN, BYCOL, BYCOL
	VMOVDQU      BYROW, (R11)(R9*1)
	VMOVDQU      BYCOL, 64(SP)(R9*1)
	VPXOR        ALONG, BYROW, BYROW
	VPXOR        ACROSS, BYCOL, BYCOL
	VPOR         BYROW, BYCOL, T
	VPOR         T, GROWN, GROWN
	VMOVDQA      ACROSS, ABOVE
	INCQ         R10
	ADDQ         $64, R9
	CMPQ         R9, DX
	JLT          word

	XORQ $32, R8
	JNZ  half

	MOVQ   R11, DI
	INCQ   AX
	VPTEST GROWN, GROWN
	JNZ    step

	VZEROUPPER
	MOVQ AX, ret+16(FP)
	RET
