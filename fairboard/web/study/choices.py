"""Advice as the rows of a table, and the same advice after a rollout."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.backgammon.actions import Call
from engine.backgammon.bot.chances import Chances
from engine.backgammon.bot.rollout import Plan, Rollout, roll_out_cube, roll_out_plays
from engine.backgammon.bot.thinking import Thinking
from engine.backgammon.coach.advice import Advice, CubeAdvice, PlayAdvice, call_name
from engine.backgammon.coach.judgement import Judgement
from engine.backgammon.notation import write_steps
from engine.backgammon.plays import Play
from engine.backgammon.situation import Offer

ROLLOUT = Plan()


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    action: Play | Call
    equity: float
    chances: Chances
    is_best: bool
    is_likely: bool = True
    """False for a double that gets the wrong answer, which is listed only for comparison."""


def choices_of(advice: Advice) -> list[Choice]:
    if isinstance(advice, PlayAdvice):
        return [
            Choice(write_steps(each.play.steps), each.play, each.equity, each.chances, rank == 0)
            for rank, each in enumerate(advice.plays)
        ]
    best, chances, found = advice.best, advice.chances, advice.analysis
    if advice.situation.offer:
        ranked = sorted(advice.equities.items(), key=lambda item: -item[1])
        return [Choice(call_name(c), c, equity, chances, c is best) for c, equity in ranked]
    equities, doubles = advice.equities, best is Call.DOUBLE
    beavered = advice.situation.beavers and found.should_beaver
    take = "beaver" if beavered else "take", found.double_take * (1 + beavered), found.should_take
    return [
        Choice(call_name(Call.ROLL), Call.ROLL, equities[Call.ROLL], chances, not doubles),
        *(
            Choice(f"Double, {answer}", Call.DOUBLE, equity, chances, doubles and right, right)
            for answer, equity, right in (take, ("pass", found.double_pass, not found.should_take))
        ),
    ]


def made_in(judgement: Judgement) -> Play | Call | None:
    """The `action` of the choice that was judged."""
    if isinstance(judgement.advice, PlayAdvice):
        return judgement.advice.plays[judgement.rank].play
    action = judgement.decision.action
    return action if isinstance(action, Call) else None


def can_roll_out(advice: Advice) -> bool:
    return advice.situation.offer in (None, Offer.DOUBLE)


def rolled_out(advice: Advice, progress: Callable[[int], None]) -> Thinking[tuple[Advice, float]]:
    """The advice by a rollout, and its largest standard error. `progress` is told the trials."""

    def report(results: list[Rollout]) -> None:
        progress(results[0].trials)

    better: Advice
    if isinstance(advice, CubeAdvice):
        results = yield from roll_out_cube(replace(advice.situation, offer=None), ROLLOUT, report)
        held, taken = results
        found = replace(
            advice.analysis, chances=held.chances, no_double=held.equity, double_take=taken.equity
        )
        better = replace(advice, analysis=found)
    else:
        plays = [each.play for each in advice.plays]
        results = yield from roll_out_plays(advice.situation, plays, ROLLOUT, report)
        ranked = (
            replace(each, equity=result.equity, chances=result.chances)
            for each, result in zip(advice.plays, results, strict=True)
        )
        better = replace(advice, plays=tuple(sorted(ranked, key=lambda each: -each.equity)))
    return better, max(result.error for result in results)
