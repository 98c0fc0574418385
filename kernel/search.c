#include "search.h"

#include "judge.h"

// Wider than in training, because the pruner does not know the score or the cube.
static const Pruning PRUNING = {.most = 8, .margin = 4.0f};

// Rolls often lead to the same board, above all those that fail to enter, and it is searched once.
static void deepen(Reply replies[ROLL_COUNT], Stakes stakes, int plies) {
    for (int i = 0; i < ROLL_COUNT; i++) {
        int first = 0;
        while (!same_board(&replies[first].board, &replies[i].board)) first++;
        replies[i].worth =
            first < i ? replies[first].worth : search(&replies[i].board, stakes, plies);
    }
}

Worth search_undoubled(const Board *board, Stakes stakes, int plies) {
    if (plies == 0 || is_over(board)) return estimate_worth(board, judge(board), stakes);
    Reply replies[ROLL_COUNT];
    best_replies(board, stakes, replies);
    if (plies > 1) deepen(replies, flipped_stakes(stakes), plies - 1);
    return mean_over_rolls(replies);
}

Worth search(const Board *board, Stakes stakes, int plies) {
    Worth worth = search_undoubled(board, stakes, plies);
    if (!is_over(board)) allow_double(&worth, stakes.mover);
    return worth;
}

void best_replies(const Board *board, Stakes stakes, Reply replies[ROLL_COUNT]) {
    Stakes theirs = flipped_stakes(stakes);
    Outset outset;
    set_out(board, &outset);
    for (int i = 0; i < ROLL_COUNT; i++) {
        Shortlist shortlist;
        shortlist_plays(&outset, ROLLS[i], PRUNING, &shortlist);
        for (int j = 0; j < shortlist.count; j++) {
            Worth worth = search(&shortlist.after[j], theirs, 0);
            float equity = equity_with(&worth, theirs.cube);
            if (j == 0 || equity < equity_with(&replies[i].worth, theirs.cube))
                replies[i] = (Reply){shortlist.after[j], worth};
        }
    }
}

Worth mean_over_rolls(const Reply replies[ROLL_COUNT]) {
    Worth mean = {0};
    for (int i = 0; i < ROLL_COUNT; i++)
        add_reversed(&mean, &replies[i].worth, roll_chance(ROLLS[i]));
    return mean;
}
