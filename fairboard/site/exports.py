"""Cuts Pyodide's exports down to those that its own scripts use.

It exports some 8,500 symbols for compiled packages to link against, and the page loads none.
Each would become several JavaScript objects, to be made at start-up and then visited by every
garbage collection.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from fairboard.site.errors import SiteError

_HEADER_BYTES = 8
_IMPORT_SECTION, _EXPORT_SECTION = 2, 7
_FUNCTION, _GLOBAL = 0, 3
# Emscripten declares a variable for each symbol, `_` and its name, then fills them all at once.
_BINDINGS = re.compile(rb"var ([\w$,]++);(function assignWasmExports\(wasmExports\))\{([^{}]++)\}")
_BOUND_SYMBOL = re.compile(rb'wasmExports\["([^"]+)"\]')


class _Export(NamedTuple):
    name: bytes
    kind: int
    target: int


def trim_exports(wasm: bytes, script: bytes, loader: bytes) -> tuple[bytes, bytes]:
    """The module and its script, less each symbol that only the script's bindings name."""
    bindings = _BINDINGS.search(script)
    if bindings is None:
        raise SiteError("Pyodide no longer binds its exports in the expected way")
    before, after = script[: bindings.start()], script[bindings.end() :]
    words = {word.lstrip(b"_") for word in re.findall(rb"[\w$]+", before + after + loader)}

    sections = list(_sections(wasm))
    exports = list(_exports(dict(sections)[_EXPORT_SECTION]))
    imports = dict(sections)[_IMPORT_SECTION]  # It imports the addresses of some of its functions.
    unused = {
        name
        for name, kind, _ in exports
        if kind in (_FUNCTION, _GLOBAL) and name.lstrip(b"_") not in words and name not in imports
    }

    kept = _export_section([export for export in exports if export.name not in unused])
    trimmed = wasm[:_HEADER_BYTES] + b"".join(
        bytes([id]) + _sized(kept if id == _EXPORT_SECTION else body) for id, body in sections
    )
    return trimmed, before + _bindings_without(unused, *bindings.groups()) + after


def _bindings_without(unused: set[bytes], variables: bytes, head: bytes, body: bytes) -> bytes:
    declared = [name for name in variables.split(b",") if name.removeprefix(b"_") not in unused]
    filled = [line for line in body.split(b";") if unused.isdisjoint(_BOUND_SYMBOL.findall(line))]
    return b"var %s;%s{%s}" % (b",".join(declared), head, b";".join(filled))


def _sections(wasm: bytes) -> Iterator[tuple[int, bytes]]:
    stream = BytesIO(wasm[_HEADER_BYTES:])
    while id := stream.read(1):
        yield id[0], stream.read(_read_number(stream))


def _exports(section: bytes) -> Iterator[_Export]:
    stream = BytesIO(section)
    for _ in range(_read_number(stream)):
        name = stream.read(_read_number(stream))
        yield _Export(name, stream.read(1)[0], _read_number(stream))


def _export_section(exports: list[_Export]) -> bytes:
    entries = (_sized(name) + bytes([kind]) + _number(target) for name, kind, target in exports)
    return _number(len(exports)) + b"".join(entries)


def _read_number(stream: BytesIO) -> int:
    """LEB128: seven bits a byte, the lowest first, and the top bit set while more follow."""
    (byte,) = stream.read(1)
    return byte if byte < 0x80 else byte & 0x7F | _read_number(stream) << 7


def _number(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _number(value >> 7)


def _sized(content: bytes) -> bytes:
    return _number(len(content)) + content
