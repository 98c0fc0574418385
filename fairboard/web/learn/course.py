"""The list of lessons, and the way to each of them and to the rules."""

from __future__ import annotations

from engine.backgammon.coach.lessons import LESSONS, RULES
from engine.backgammon.coach.lessons.lesson import Lesson
from fairboard.web.dom import Element, Parts
from fairboard.web.learn.lesson import LessonScreen
from fairboard.web.router import mount
from fairboard.web.scope import Scope
from fairboard.web.services import Services
from fairboard.web.storage.database import StorageError
from fairboard.web.study.records import COURSE, Course
from fairboard.web.study.shelf import Shelf


async def open_course(scope: Scope, services: Services, key: str) -> None:
    if key == "rules":
        mount(scope, "rules")["title"].focus()
        return
    try:
        course = await Shelf(services).get(COURSE) or Course()
    except StorageError as error:
        services.notices.show(scope, "storage", f"{error} Your progress will not be remembered.")
        course = Course()
    if lesson := next((lesson for lesson in LESSONS if lesson.key == key), None):
        LessonScreen(scope, services, lesson, course.reached.get(key, 0))
    else:
        _list_lessons(mount(scope, "course"), course)


def _list_lessons(parts: Parts, course: Course) -> None:
    for lesson in LESSONS:
        place = parts["rulebook"].before if lesson in RULES else parts["principles"].append
        place(_card(lesson, course))
    waiting = [lesson for lesson in LESSONS if lesson.key not in course.finished]
    parts.write(count=f"{len(LESSONS) - len(waiting)} of {len(LESSONS)} lessons finished")
    parts.show(next=waiting)
    if waiting:
        parts.write(next="Continue" if course != Course() else "Begin")
        parts["next"].href = f"#/learn/{waiting[0].key}"
    parts["title"].focus()


def _card(lesson: Lesson, course: Course) -> Element:
    card, finished = Parts.from_template("lesson-card"), lesson.key in course.finished
    done = course.reached.get(lesson.key, 0)
    card.write(
        number=LESSONS.index(lesson) + 1,
        title=lesson.title,
        summary=lesson.summary,
        reached=f"{done}/{len(lesson.exercises)}" if done and not finished else "",
    )
    card.show(number=not finished, finished=finished)
    card["link"].href = f"#/learn/{lesson.key}"
    return card.root
