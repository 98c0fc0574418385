// A position's chances without looking ahead: by the rules, the bear-off table or the network.
#pragma once

#include "network.h"
#include "pruner.h"

// The file weights.bin, byte for byte.
typedef struct {
    char signature[32];  // names the format and its version
    Network network;
    Pruner pruner;
} Weights;

// Keeps the pointer. Returns false if the weights are in another format.
bool use_weights(const Weights *weights);

INLINE bool is_over(const Board *board) {
    return has_won(&board->opponent) || has_won(&board->mover);
}

INLINE bool is_bearoff(const Board *board) {
    return rearmost(&board->mover) <= 6 && rearmost(&board->opponent) <= 6;
}

Chances judge(const Board *board);
