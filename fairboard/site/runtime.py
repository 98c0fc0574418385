"""Picks from the npm packages the few files that the page loads."""

import json
from pathlib import Path

from fairboard.site.checkout import Files
from fairboard.site.errors import SiteError


def runtime_files(node_modules: Path) -> Files:
    """Modules are named `.js`, because many hosts serve `.mjs` with a type browsers refuse."""

    def read(path: str) -> bytes:
        return (node_modules / path).read_bytes()

    pyscript = node_modules / "@pyscript/core/dist"
    # The error plugin is loaded even to be turned off.
    chunks = [pyscript / "core.js", *pyscript.glob("core-*.js"), *pyscript.glob("error-*.js")]
    lock = json.loads(read("pyodide/pyodide-lock.json")) | {"packages": {}}
    wrappers = read("libsodium-wrappers/dist/modules-esm/libsodium-wrappers.mjs")
    if wrappers.count(b'from"libsodium"') != 1:
        raise SiteError("libsodium-wrappers no longer imports libsodium in the expected way")
    return {
        **{f"pyscript/{chunk.name}": chunk.read_bytes() for chunk in chunks},
        "pyodide.js": read("pyodide/pyodide.mjs"),
        "pyodide.asm.js": read("pyodide/pyodide.asm.mjs"),
        "pyodide.asm.wasm": read("pyodide/pyodide.asm.wasm"),
        "pyodide-lock.json": json.dumps(lock).encode(),
        "libsodium.js": read("libsodium/dist/modules-esm/libsodium.mjs"),
        "libsodium-wrappers.js": wrappers.replace(b'from"libsodium"', b'from"./libsodium.js"'),
    }
