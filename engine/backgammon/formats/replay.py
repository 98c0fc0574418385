"""Puts a game from a file through the rules, one entry at a time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from engine.backgammon.actions import Call, Move, Win
from engine.backgammon.errors import IllegalActionError, ImpossibleError
from engine.backgammon.formats.hops import Hop, find_play
from engine.backgammon.formats.transcript import Decision, Ending, IllegalPlay, PlayedGame
from engine.backgammon.game import Game, Phase
from engine.backgammon.position import Position
from engine.backgammon.scoring import GameEnd
from engine.backgammon.situation import UNLIMITED, Cube, Offer, Player, Situation
from engine.backgammon.steps import Dice, high_first
from engine.backgammon.turn import Turn

MOST_DECISIONS = 3000
"""In one game. A very long one has 400."""


class Replay:
    """A game being read. It allows what other programs allow, which is more than we do."""

    def __init__(self, start: Situation) -> None:
        self._game = Game(start)
        self._decisions: list[Decision] = []
        self._set_ups: set[int] = set()

    @property
    def situation(self) -> Situation:
        return self._game.situation

    @property
    def has_begun(self) -> bool:
        return bool(self._decisions)

    @property
    def is_just_set_up(self) -> bool:
        return len(self._decisions) in self._set_ups

    @property
    def actor(self) -> Player | None:
        """Who must act; nobody before the opening roll or after the end."""
        return self._game.actor

    @property
    def winner(self) -> Player | None:
        """Who has won by the last checker or by a pass."""
        return self._game.result.winner if self._game.result else None

    def set_up(self, situation: Situation) -> None:
        """Carry on from a situation arranged by hand."""
        self._require_unfinished()
        if situation.position.is_finished:
            raise ImpossibleError("The game is already over in the position that is set up")
        self._game = Game(situation, opened=True)
        self._set_ups.add(len(self._decisions))

    def roll(self, player: Player, dice: Dice) -> None:
        dice = high_first(dice)
        if self._game.phase is Phase.OPENING:
            # Any roll may open: some sites allow doubles.
            self._game = Game(replace(self.situation, on_roll=player, dice=dice), opened=True)
            return
        if self.situation.offer in (Offer.BEAVER, Offer.RACCOON):
            self.answer(self.situation.actor, Call.TAKE)  # A .mat file leaves this unsaid.
        self._require_turn(player, Phase.ROLL)
        if self.situation.can_double:
            self._note(Call.ROLL)
        self._game = self._game.rolled(dice)

    def play(self, hops: Sequence[Hop]) -> None:
        """Play the roll. With no hops, a roll that could be played is left on the table."""
        position, dice = self.situation.position, self.situation.dice
        assert dice is not None
        if hops:
            play = find_play(position, dice, hops)
            self._end_turn(Move(play.steps), play.result)
        elif Turn.begin(position, dice).is_complete:
            self._end_turn(Move(), position)

    def let_stand(self, result: Position) -> None:
        """End the turn with an illegal play."""
        self._end_turn(IllegalPlay(result), result)

    def double(self, player: Player) -> None:
        """Turn the cube: a double, or in answer to one a beaver, then a raccoon."""
        situation = self.situation
        if situation.offer:
            self._require_turn(player, Phase.CUBE)
            self._game = replace(
                self._game, situation=replace(situation, beavers=True, raccoons=True)
            )
            self.answer(player, Call.BEAVER if situation.offer is Offer.DOUBLE else Call.RACCOON)
            return
        self._require_turn(player, Phase.ROLL)
        # Some sites let a player turn a cube that already wins them the match.
        if not replace(situation, match_length=UNLIMITED).can_double:
            raise IllegalActionError("Doubling is not allowed here")
        self._note(Call.DOUBLE)
        self._game = replace(self._game, situation=replace(situation, offer=Offer.DOUBLE))

    def answer(self, player: Player, call: Call) -> None:
        self._require_turn(player, Phase.CUBE)
        self._note(call)
        self._game = self._game.after(call)

    def finish(self, winner: Player | None = None, points: int | None = None) -> PlayedGame:
        """The game, with the result that the file states, if it states one."""
        unanswered = self.situation.offer and points == self.situation.cube.value
        if unanswered and winner is not None and winner is not self.actor:
            self.answer(winner.other, Call.PASS)
        if winner is not None and self.winner not in (None, winner):
            raise ImpossibleError("The result names the player who lost on the board")
        game = PlayedGame(tuple(self._decisions), self.situation, None, frozenset(self._set_ups))
        if result := self._game.result:
            ending = Ending(result.winner, result.points, result.end)
        elif winner is not None:
            ending = Ending(winner, self.situation.cube.value, GameEnd.RESIGNED)
        else:
            return game
        return replace(game, ending=ending) if points is None else _scored(game, ending, points)

    def _end_turn(self, action: Move | IllegalPlay, result: Position) -> None:
        self._note(action)
        self._game = self._game.moved_to(result)

    def _note(self, action: Call | Move | IllegalPlay) -> None:
        if len(self._decisions) == MOST_DECISIONS:
            raise ImpossibleError(f"A game is limited to {MOST_DECISIONS} decisions")
        self._decisions.append(Decision(self.situation, action))

    def _require_unfinished(self) -> None:
        if self._game.result:
            raise IllegalActionError("Play goes on after the game is over")

    def _require_turn(self, player: Player, phase: Phase) -> None:
        self._require_unfinished()
        if dice := self.situation.dice:
            raise IllegalActionError(
                f"A roll of {dice[0]}-{dice[1]} could be played, but no play is written"
            )
        if self._game.phase is not phase:
            raise IllegalActionError(f"The game awaits {self._game.phase.value} here")
        if player is not self.actor:
            raise IllegalActionError("It is the other player's turn here")


def _scored(game: PlayedGame, ending: Ending, written: int) -> PlayedGame:
    """Square the points in the file with the board: exporters cap, pad and miscount them."""
    final, cube = game.final, game.final.cube.value
    points = ending.points
    if ending.how is GameEnd.RESIGNED:
        points = cube * min(max(-(-written // cube), Win.SINGLE), Win.BACKGAMMON)
    if final.match_length != UNLIMITED and written >= final.away(ending.winner):
        if points < final.away(ending.winner):
            points = min(written, final.match_length)  # The whole match was given up.
    elif written != points:
        if factor := _automatic_doubling(game, ending, written):
            game = game.amended(lambda situation: replace(situation, cube=Cube(cube * factor)))
        elif written not in [cube * win for win in Win]:
            raise ImpossibleError(f"With the cube on {cube}, a game cannot win {written} points")
        points = written
    return replace(game, ending=replace(ending, points=points))


def _automatic_doubling(game: PlayedGame, ending: Ending, written: int) -> int | None:
    """How far opening ties turned the cube, which a .mat file shows only in the points."""
    if game.final.match_length != UNLIMITED or game.final.cube.owner is not None:
        return None
    cube = game.final.cube.value
    worths = (
        [cube * win for win in Win] if ending.how is GameEnd.RESIGNED else [ending.points, cube]
    )
    for worth in worths:
        factor, remainder = divmod(written, worth)
        if not remainder and factor > 1 and factor.bit_count() == 1:
            return factor
    return None
