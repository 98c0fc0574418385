// What the network is told about a position.
#pragma once

#include "board.h"

enum { INPUTS = 256, UNIT_BITS = 10, UNIT = 1 << UNIT_BITS };

// Writes the inputs in fixed point, UNIT standing for 1.
void encode(const Board *board, int16_t inputs[INPUTS]);
