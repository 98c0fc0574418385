#include "judge.h"

#include "bearoff.h"
#include "tactics.h"

static const char SIGNATURE[32] = "Fairboard weights, version 1";

bool use_weights(const Weights *weights) {
    static bool tables_filled;
    for (unsigned i = 0; i < sizeof SIGNATURE; i++)
        if (weights->signature[i] != SIGNATURE[i]) return false;
    if (!tables_filled) {
        fill_bearoff_table();
        fill_escape_table();
        tables_filled = true;
    }
    use_network(&weights->network);
    use_pruner(&weights->pruner);
    return true;
}

static Chances defeat(const Side *loser) {
    bool gammon = !loser->on[OFF];
    return (Chances){.lose_gammon = gammon, .lose_backgammon = gammon && rearmost(loser) > 18};
}

// The network only comes close to zero where the rules say exactly that.
static void rule_out(const Side *loser, bool contact, float *gammon, float *backgammon) {
    if (loser->on[OFF]) *gammon = *backgammon = 0;
    if (!contact && rearmost(loser) <= 18) *backgammon = 0;
}

Chances judge(const Board *board) {
    if (has_won(&board->opponent)) return defeat(&board->mover);
    if (has_won(&board->mover)) return reversed(defeat(&board->opponent));
    if (is_bearoff(board)) return bearoff_chances(board);
    Chances chances = network_chances(board);
    bool contact = in_contact(board);
    rule_out(&board->opponent, contact, &chances.win_gammon, &chances.win_backgammon);
    rule_out(&board->mover, contact, &chances.lose_gammon, &chances.lose_backgammon);
    return chances;
}
