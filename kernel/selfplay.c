// What training calls in the natively built kernel. The page's module leaves this file out.
#include "judge.h"
#include "random.h"

#define EXPORT __attribute__((visibility("default")))

enum { LONGEST_GAME = 400 };

static const Pruning PRUNING = {.most = 4, .margin = 2.0f};

// In a thousand turns, how many take any shortlisted play, and how many any legal play. The network
// has to judge the plays that it rejects, too.
enum { SECOND_THOUGHTS = 150, BLUNDERS = 12 };

typedef struct {
    Chances judged;    // by the bare network
    Chances searched;  // the mean over all rolls of the best play's chances
    bool strayed;      // whether the game went on with a play other than the best
} Turn;

static Weights weights;
static Plays list;

EXPORT bool load_weights(const void *bytes, int length) {
    if (length != sizeof weights) return false;
    __builtin_memcpy(&weights, bytes, sizeof weights);
    return use_weights(&weights);
}

// Safe to call while another thread plays.
EXPORT void encode_boards(const Board *boards, int count, float *inputs) {
    for (int i = 0; i < count; i++) {
        _Alignas(32) int16_t fixed[INPUTS];
        encode(&boards[i], fixed);
        for (int j = 0; j < INPUTS; j++) *inputs++ = fixed[j] * (1.0f / UNIT);
    }
}

EXPORT void judge_boards(const Board *boards, int count, Chances *chances) {
    for (int i = 0; i < count; i++) chances[i] = judge(&boards[i]);
}

// Writes every play's result and its points for the player who made it. Returns how many.
EXPORT int judge_plays(const Board *board, int throw, Board *results, float *points) {
    list_plays(board, ROLLS[roll_of_throw(throw)], &list);
    for (int i = 0; i < list.count; i++) {
        results[i] = list.plays[i].after;
        points[i] = -expected_points(judge(&results[i]));
    }
    return list.count;
}

static int best_play(const Shortlist *shortlist, Chances *chances) {
    int best = 0;
    for (int i = 0; i < shortlist->count; i++) {
        Chances candidate = reversed(judge(&shortlist->after[i]));
        if (i && expected_points(candidate) <= expected_points(*chances)) continue;
        *chances = candidate;
        best = i;
    }
    return best;
}

static Board play_turn(const Board *board, Random *random, Turn *turn) {
    int thrown = roll_of_throw(random_below(random, 36)), whim = random_below(random, 1000);
    *turn = (Turn){.judged = judge(board)};
    Outset outset;
    set_out(board, &outset);
    Board next;
    for (int i = 0; i < ROLL_COUNT; i++) {
        Shortlist shortlist;
        Chances chances;
        shortlist_plays(&outset, ROLLS[i], PRUNING, &shortlist);
        int best = best_play(&shortlist, &chances);
        add_chances(&turn->searched, chances, roll_chance(ROLLS[i]));
        if (i != thrown) continue;
        int chosen = whim < SECOND_THOUGHTS ? random_below(random, shortlist.count) : best;
        next = shortlist.after[chosen];
        turn->strayed = chosen != best;
    }
    if (whim < BLUNDERS) {
        list_plays(board, ROLLS[thrown], &list);
        next = list.plays[random_below(random, list.count)].after;
        turn->strayed = list.count > 1;
    }
    return next;
}

// Plays until the bear-off table takes over, writing each position and what the network should have
// said of it. That target is the one-ply search plus `trace` times the error found in the position
// that followed: TD(λ) with the luck of the dice taken out. Returns how many were written.
EXPORT int play_game(const Board *start, uint64_t seed, float trace, Board boards[LONGEST_GAME],
                     Chances targets[LONGEST_GAME]) {
    Turn turns[LONGEST_GAME];
    Random random = {seed};
    int length = 0;
    for (Board board = *start; length < LONGEST_GAME && !is_over(&board) && !is_bearoff(&board);) {
        boards[length] = board;
        board = play_turn(&board, &random, &turns[length++]);
    }
    for (int i = length - 1; i >= 0; i--) {
        targets[i] = turns[i].searched;
        if (i + 1 == length || turns[i].strayed) continue;
        add_chances(&targets[i], reversed(targets[i + 1]), trace);
        add_chances(&targets[i], reversed(turns[i + 1].judged), -trace);
    }
    return length;
}
