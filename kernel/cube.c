// Janowski's model ("Take-Points in Money Games", 1993). Were the chances to drift smoothly, each
// player would double exactly at the other's take point, and equity would be a straight line
// between those points. Real games jump, so the truth lies between that line and the cubeless one.
#include "cube.h"

#include "bearoff.h"

// A player cashes for `value` on reaching this chance of winning.
typedef struct {
    float chance, value;
} CashPoint;

typedef struct {
    float mean_win[CUBE_LEVELS];
    CashPoint cash[CUBE_LEVELS];
} Outlook;

// How near real play comes to the smooth model. The contact and race figures are those that GNU
// Backgammon uses; in the last few rolls there is less and less time to use the cube.
static float efficiency(const Board *board) {
    if (in_contact(board)) return 0.68f;
    float rolls = rolls_to_finish(&board->mover) + rolls_to_finish(&board->opponent);
    float long_race = MIN(MAX(0.55f + 0.0047f * rolls, 0.6f), 0.7f);
    return long_race * MIN(MAX((rolls - 2) / 4, 0.0f), 1.0f);
}

INLINE void average_wins(const Prizes *prizes, float win, float gammon, float backgammon,
                         Outlook *outlook) {
    float share = win > 1e-7f ? 1 / win : 0;
    for (int level = 0; level < CUBE_LEVELS; level++) {
        const float *pays = prizes->wins[level];
        outlook->mean_win[level] =
            pays[0] + share * (gammon * (pays[1] - pays[0]) + backgammon * (pays[2] - pays[1]));
    }
}

// Without a cube to use, a player has to play to the end.
INLINE CashPoint at_the_end(const Outlook *own, int level) {
    return (CashPoint){1, own->mean_win[level]};
}

// Where taking, and owning the cube one level up, is as bad for the other player as passing.
INLINE CashPoint cash_point(const Prizes *prizes, const Outlook *own, const Outlook *other,
                            int level) {
    if (level >= prizes->doubles) return at_the_end(own, level);
    CashPoint recube = other->cash[level + 1];
    float value = prizes->wins[level][0];
    float share = (value + recube.value) / (own->mean_win[level + 1] + recube.value);
    return (CashPoint){1 - recube.chance * (1 - share), value};
}

INLINE float live_equity(float win, float mean_win, float mean_loss, CashPoint own,
                         CashPoint other) {
    float take_point = 1 - other.chance;
    if (win < take_point) return -mean_loss + (mean_loss - other.value) * win / take_point;
    if (win > own.chance)
        return own.value + (mean_win - own.value) * (win - own.chance) / (1 - own.chance);
    float window = MAX(own.chance - take_point, 1e-6f);
    return -other.value + (own.value + other.value) * (win - take_point) / window;
}

INLINE float blend(float x, float win, float mean_win, float mean_loss, CashPoint own,
                   CashPoint other) {
    float dead = win * mean_win - (1 - win) * mean_loss;
    return dead + x * (live_equity(win, mean_win, mean_loss, own, other) - dead);
}

Worth estimate_worth(const Board *board, Chances chances, Stakes stakes) {
    Worth worth = {.chances = chances};
    Outlook own, other;
    float x = efficiency(board), win = chances.win;
    average_wins(stakes.mover, win, chances.win_gammon, chances.win_backgammon, &own);
    average_wins(stakes.opponent, 1 - win, chances.lose_gammon, chances.lose_backgammon, &other);
    for (int level = CUBE_LEVELS - 1; level >= 0; level--) {
        own.cash[level] = cash_point(stakes.mover, &own, &other, level);
        other.cash[level] = cash_point(stakes.opponent, &other, &own, level);
        float gain = own.mean_win[level], loss = other.mean_win[level];
        worth.equity[MOVER][level] =
            blend(x, win, gain, loss, own.cash[level], at_the_end(&other, level));
        worth.equity[OPPONENT][level] =
            blend(x, win, gain, loss, at_the_end(&own, level), other.cash[level]);
    }
    float gain = stakes.jacoby ? stakes.mover->wins[0][0] : own.mean_win[0];
    float loss = stakes.jacoby ? stakes.opponent->wins[0][0] : other.mean_win[0];
    worth.equity[CENTRE][0] = blend(x, win, gain, loss, own.cash[0], other.cash[0]);
    return worth;
}

CubeAction cube_action(const Worth *undoubled, const Prizes *mover, Cube cube) {
    if (cube.owner == OPPONENT || cube.level >= mover->doubles) return NO_DOUBLE;
    float taken = undoubled->equity[OPPONENT][cube.level + 1], passed = mover->wins[cube.level][0];
    if (MIN(taken, passed) <= equity_with(undoubled, cube)) return NO_DOUBLE;
    return taken < passed ? DOUBLE_TAKE : DOUBLE_PASS;
}

void allow_double(Worth *worth, const Prizes *mover) {
    for (int level = 0; level < mover->doubles; level++) {
        float doubled = MIN(worth->equity[OPPONENT][level + 1], mover->wins[level][0]);
        worth->equity[MOVER][level] = MAX(worth->equity[MOVER][level], doubled);
        if (level == 0) worth->equity[CENTRE][0] = MAX(worth->equity[CENTRE][0], doubled);
    }
}

void add_reversed(Worth *sum, const Worth *theirs, float weight) {
    add_chances(&sum->chances, reversed(theirs->chances), weight);
    sum->equity[CENTRE][0] -= weight * theirs->equity[CENTRE][0];
    for (int level = 0; level < CUBE_LEVELS; level++) {
        sum->equity[MOVER][level] -= weight * theirs->equity[OPPONENT][level];
        sum->equity[OPPONENT][level] -= weight * theirs->equity[MOVER][level];
    }
}
