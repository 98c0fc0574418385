"""Takes a learner through one lesson's exercises."""

from __future__ import annotations

from functools import partial

from engine.backgammon.actions import Call, Move
from engine.backgammon.coach.advice import call_name
from engine.backgammon.coach.lessons import LESSONS
from engine.backgammon.coach.lessons.lesson import Exercise, Lesson
from engine.backgammon.situation import Player
from fairboard.web.board.scene import journeys
from fairboard.web.local.matches import LocalMatches
from fairboard.web.notices import announce
from fairboard.web.play.voice import spoken_steps
from fairboard.web.scope import Scope
from fairboard.web.services import Services
from fairboard.web.study.attempt import Answer, Attempt
from fairboard.web.study.records import COURSE, Course
from fairboard.web.study.shelf import keep
from fairboard.web.ways import Ways

_HOW_TO_MOVE = "Drag a ringed checker, or just tap it."


class LessonScreen:
    def __init__(self, scope: Scope, services: Services, lesson: Lesson, done: int) -> None:
        self._scope = scope
        self._services = services
        self._lesson = lesson
        self._attempt = Attempt(scope, services, back="learn")
        self._attempt.parts.write(title=lesson.title)
        self._begin(done % len(lesson.exercises))

    @property
    def _exercise(self) -> Exercise:
        return self._lesson.exercises[self._index]

    def _begin(self, index: int) -> None:
        self._index, parts = index, self._attempt.parts
        exercise = self._exercise
        is_first = self._lesson is LESSONS[0] and not index
        parts.write(
            subtitle=f"Exercise {index + 1} of {len(self._lesson.exercises)}",
            text=exercise.text,
            tip=_HOW_TO_MOVE if is_first else "",
        )
        parts["panel"].scrollTop = 0
        announce(exercise.text)
        self._attempt.ask(exercise.situation, self._answered, exercise.choices)

    def _answered(self, answer: Answer) -> None:
        exercise, lesson, done = self._exercise, self._lesson, self._index + 1
        if not exercise.accepts(answer):
            again = partial(self._begin, self._index)
            ways: Ways = {"Try again": again, "Show me": self._show_answer}
            self._attempt.tell(False, exercise.correction, ways)
            return
        total = len(lesson.exercises)
        keep(self._services, COURSE, lambda was: (was or Course()).after(lesson.key, done, total))
        onward = {"Continue": partial(self._begin, done)} if done < total else self._ways_onward()
        self._attempt.tell(True, exercise.praise, onward)

    def _show_answer(self) -> None:
        """The learner still has to give it."""
        self._begin(self._index)
        match self._exercise.solutions()[0]:
            case Move(steps):
                position = self._exercise.situation.position
                arrows = journeys(Player.ONE, position, steps)
                self._attempt.board.advise(arrows)
                tip = f"Follow the {'arrows' if arrows[1:] else 'arrow'}: {spoken_steps(steps)}."
            case Call() as call:
                tip = f"The answer is “{call_name(call)}”."
            case choice:
                tip = f"The answer is “{choice}”."
        self._attempt.parts.write(tip=tip)
        self._attempt.parts["tip"].scrollIntoView(block="nearest")
        announce(tip)

    def _ways_onward(self) -> Ways:
        go, following = self._services.router.go, LESSONS[LESSONS.index(self._lesson) + 1 :]
        back = {"All lessons": partial(go, "learn")}
        if following:
            return {"Next lesson": partial(go, f"learn/{following[0].key}"), **back}
        play = partial(LocalMatches(self._services).set_up_against_computer, self._scope)
        return {"Play a game": play, **back}
