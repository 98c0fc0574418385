"""Draws a `Scene` and its `Marks` in SVG."""

from __future__ import annotations

from dataclasses import dataclass
from math import hypot

from js import ResizeObserver, getComputedStyle

from engine.backgammon.position import OFF
from engine.backgammon.situation import Player
from fairboard.web.board.checkers import CheckerNodes, put
from fairboard.web.board.dice import DiceNodes
from fairboard.web.board.geometry import CHECKER, Layout, Spot
from fairboard.web.board.places import PlaceNodes
from fairboard.web.board.scene import Arrow, Marks, Scene
from fairboard.web.dom import Element, Parts, svg
from fairboard.web.preferences import Preferences
from fairboard.web.scope import Scope
from fairboard.web.settings import Direction, Shade

_RESIZING_SECONDS = 0.2


@dataclass(frozen=True, slots=True)
class Seating:
    owner: Player = Player.ONE
    """Who has the checkers of the colour chosen in the settings."""
    near: Player = Player.ONE
    viewer: Player = Player.ONE
    """Whose numbering the places have."""

    @classmethod
    def of(cls, player: Player) -> Seating:
        return cls(player, player, player)


class BoardView:
    """Fills `holder`, which must already be in the page, and turns upright if that is tall."""

    def __init__(
        self, scope: Scope, holder: Element, preferences: Preferences, numbered: bool = False
    ) -> None:
        """`numbered` shows the point numbers whatever the settings say."""
        self._scope = scope
        self._numbered = numbered
        self._parts = parts = Parts.from_template("board")
        self.root = parts.root
        self.places = PlaceNodes(parts["places"], parts["numbers"])
        self._checkers = {player: CheckerNodes(parts["checkers"]) for player in Player}
        self._dice = DiceNodes(parts["dice"], parts["dice_area"])
        self._preferences = preferences
        self._holder = holder
        self.scene, self.seating, self.marks = Scene(), Seating(), Marks()
        self.names: tuple[str, str] | None = None
        """For somebody who only watches, and so has no checkers of their own."""
        self._advice: tuple[Arrow, ...] = ()
        self._layout = self._fitting_layout()
        self._arranged = False
        self._cube_drawn: object = None
        holder.prepend(self.root)

        observer = ResizeObserver.new(scope.callback(lambda *_: self._refit()))
        observer.observe(holder)
        scope.defer(observer.disconnect)
        preferences.changed.watch(scope, self._rearrange)

    def show(
        self,
        scene: Scene,
        seating: Seating | None = None,
        marks: Marks | None = None,
        thrown: bool = False,
    ) -> None:
        """Checkers travel from where they were. With `thrown`, the dice tumble."""
        self.marks = marks or Marks()
        before, self.scene = self.scene, scene
        seated, self.seating = self.seating, seating or self.seating
        if thrown:
            self._dice.clear()
        if not self._arranged or (seated.near, seated.owner) != (
            self.seating.near,
            self.seating.owner,
        ):
            self._rearrange()
            return
        if seated != self.seating:
            self.places.arrange(self._layout, self.seating.viewer is self.seating.near)
        self._draw_pieces()
        if scene.trace != before.trace:
            self._draw_arrows("trace", scene.trace)
        self.mark(self.marks)

    def mark(self, marks: Marks) -> None:
        self.marks = marks
        viewer, layer = self.seating.viewer, self._parts["marks"]
        counts = self.scene.checkers(viewer)
        position = self.scene.position
        whose = ("yours", "theirs")
        if names := self.names:
            whose = (f"{names[viewer]}’s", f"{names[viewer.other]}’s")
        self.places.describe(position if viewer is Player.ONE else position.flipped(), marks, whose)
        layer.replaceChildren()
        for place in marks.movable if marks.selected is None else {*marks.movable, marks.selected}:
            kind = "selected" if place == marks.selected else "movable"
            spot = self._top(viewer, place, counts[place])
            svg("circle", layer, {"class": kind, "cx": spot.x, "cy": spot.y, "r": CHECKER / 2 - 1})
        for place, likely in marks.targets.items():
            kind = "target likely" if likely else "target"
            spot = self._top(viewer, place, counts[place] + (2 if place == OFF else 1))
            svg("circle", layer, {"class": kind, "cx": spot.x, "cy": spot.y, "r": CHECKER / 2 - 6})

    def offered_places(self) -> list[int]:
        """What can usefully be clicked next, from the back."""
        marks = self.marks
        return sorted(marks.movable if marks.selected is None else marks.targets, reverse=True)

    def advise(self, arrows: tuple[Arrow, ...]) -> None:
        """Draw bold arrows over whatever scene is shown."""
        self._advice = arrows
        self._draw_arrows("advice", arrows)

    def carry(self, place: int, client_x: float, client_y: float) -> None:
        """Hold the viewer's checker under the pointer, until the next `show`."""
        screen = self._parts["pieces"].getScreenCTM()
        spot = Spot((client_x - screen.e) / screen.a, (client_y - screen.f) / screen.d)
        self._checkers[self.seating.viewer].carry(place, spot)

    def shade(self, player: Player) -> str:
        light = self._preferences.settings.colour is Shade.LIGHT
        return "light" if light == (player is self.seating.owner) else "dark"

    def _fitting_layout(self) -> Layout:
        return Layout(
            mirrored=self._preferences.settings.direction is Direction.CLOCKWISE,
            upright=self._holder.clientHeight > self._holder.clientWidth,
        )

    def _refit(self) -> None:
        self.root.classList.add("resizing")
        self._scope.after(_RESIZING_SECONDS, lambda: self.root.classList.remove("resizing"))
        if self._fitting_layout() != self._layout:
            self._rearrange()

    def _rearrange(self) -> None:
        """Put everything in its place at once, without travel."""
        self._arranged = True
        self._layout = layout = self._fitting_layout()
        self.root.classList.add("still")
        self.root.classList.toggle("upright", layout.upright)
        for name in ("backdrop", "pieces"):
            self._parts[name].setAttribute("viewBox", "0 0 {} {}".format(*layout.size))
        self._parts["art"].setAttribute("transform", f"matrix{layout.matrix}")
        self._parts.show(numbers=self._numbered or self._preferences.settings.point_numbers)
        self.places.arrange(layout, self.seating.viewer is self.seating.near)
        self._draw_pieces()
        self._draw_arrows("trace", self.scene.trace)
        self._draw_arrows("advice", self._advice)
        self.mark(self.marks)
        # Asking for a style settles every piece before travel is allowed again.
        _ = getComputedStyle(self._parts["cube"]).transform
        self.root.classList.remove("still")

    def _draw_pieces(self) -> None:
        scene, layout, near = self.scene, self._layout, self.seating.near
        for player, nodes in self._checkers.items():
            nodes.draw(scene.checkers(player), layout, player is near, self.shade(player))
        self._dice.draw(scene.dice, layout, near, self.shade)
        if self._cube_drawn != (look := (scene.cube, scene.offered_to, layout, near)):
            self._cube_drawn = look
            self._draw_cube()

    def _draw_cube(self) -> None:
        scene, layout, near = self.scene, self._layout, self.seating.near
        self._parts.show(cube=scene.cube)
        if cube := scene.cube:
            node = self._parts["cube"]
            if scene.offered_to is None:
                put(node, layout.cube(None if cube.owner is None else cube.owner is near))
            else:
                put(node, layout.die(scene.offered_to is near, 0, 1))
            face = 64 if cube.value == 1 else cube.value
            node.setAttribute("data-digits", len(str(face)))
            node.classList.toggle("offered", scene.offered_to is not None)
            self._parts.write(cube_value=face)

    def _draw_arrows(self, name: str, arrows: tuple[Arrow, ...]) -> None:
        layer = self._parts[name]
        layer.replaceChildren()
        for arrow in arrows:
            start, end = (self._top(arrow.player, *end) for end in (arrow.source, arrow.target))
            svg("path", layer, {"d": _shortened(start, end)})

    def _top(self, player: Player, place: int, height: int) -> Spot:
        return self._layout.checker(player is self.seating.near, place, height - 1, height)


def _shortened(start: Spot, end: Spot) -> str:
    """A line that stops short of `end`, leaving room for the arrowhead."""
    share = 1 - 14 / hypot(end.x - start.x, end.y - start.y)
    return f"M{start.x} {start.y}l{(end.x - start.x) * share:.1f} {(end.y - start.y) * share:.1f}"
