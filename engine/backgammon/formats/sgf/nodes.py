"""The syntax of SGF: game trees of nodes, and the letters that stand for places."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from engine.backgammon.errors import UnreadableError
from engine.backgammon.formats.replay import MOST_DECISIONS
from engine.backgammon.formats.source import LineError
from engine.backgammon.situation import Player

COLOURS = {Player.ZERO: "W", Player.ONE: "B"}
# Two properties of our own: the winner by concession or on time, and the rules that RU lacks.
AWARDED_TO, MORE_RULES = "AT", "RX"
_POINTS = "abcdefghijklmnopqrstuvwx"
_LETTERS = {Player.ZERO: f"z{_POINTS}y", Player.ONE: f"z{_POINTS[::-1]}y"}
_MOST_ITEMS = 20 * MOST_DECISIONS

_TREE = re.compile(r"\(\s*+;\s*+[A-Za-z]{1,20}\s*+\[")
_VALUE = r"\[((?:[^\\\]]++|\\.)*+)\]"
_ITEM = re.compile(rf"\s*+(?:([();])|([A-Za-z]++)((?:\s*+{_VALUE})++))", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Node:
    line: int
    properties: Mapping[str, str]
    """Values stay as written, in their brackets, since most are analysis that nobody reads."""

    def values(self, name: str) -> list[str]:
        written = re.findall(_VALUE, self.properties.get(name, ""), re.DOTALL)
        return [re.sub(r"\\(.)", r"\1", value, flags=re.DOTALL) for value in written]

    def text(self, name: str) -> str:
        """The first value, or nothing."""
        return next(iter(self.values(name)), "") if name in self.properties else ""


def is_sgf(text: str) -> bool:
    """A tree that begins a line: the same signs within a line may be a name in another format."""
    return bool(re.search(rf"^[ \t]*+{_TREE.pattern}", text, re.MULTILINE))


def read_trees(text: str) -> Iterator[list[Node]]:
    """The main line of each game."""
    line, counted, offset = 1, 0, 0
    while tree := _TREE.search(text, offset):
        nodes: list[Node] = []
        properties: dict[str, str] = {}
        offset, depth, on_main_line = tree.start(), 0, True
        for _ in range(_MOST_ITEMS):
            item = _ITEM.match(text, offset)
            if not item:
                rest = text[offset:].lstrip()
                line += text.count("\n", counted, len(text) - len(rest))
                raise LineError(
                    line, f"Cannot read {rest[:20]!r}" if rest else "The file is cut off"
                )
            offset = item.end()
            if item[1] == ";" and on_main_line:
                line += text.count("\n", counted, offset)
                counted, properties = offset, {}
                nodes.append(Node(line, properties))
            elif item[2] and on_main_line:
                properties[item[2].upper()] = item[3]
            depth += (item[1] == "(") - (item[1] == ")")
            on_main_line &= item[1] != ")"
            if not depth:
                break
        else:
            raise LineError(line, "The game is too long")
        yield nodes


def write_value(text: str) -> str:
    return "[" + text.replace("\\", "\\\\").replace("]", "\\]") + "]"


def read_place(letter: str, player: Player) -> int:
    """A place in `player`'s own numbering."""
    if len(letter) != 1 or letter not in _LETTERS[player]:
        raise UnreadableError(f"{letter[:10]!r} is not a place on the board")
    return _LETTERS[player].index(letter)


def write_place(place: int, player: Player) -> str:
    return _LETTERS[player][place]
