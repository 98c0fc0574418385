// The Pyodide half of reopen.py. Usage: node reopen.mjs NODE_MODULES ENGINE_DIR < stored matches

import { createRequire } from "node:module";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [modules, engine] = process.argv.slice(2);
const sodium = createRequire(join(modules, "/"))("libsodium-wrappers");
const { loadPyodide } = await import(pathToFileURL(join(modules, "pyodide/pyodide.mjs")));
const [pyodide] = await Promise.all([loadPyodide(), sodium.ready]);

pyodide.mountNodeFS("engine", engine);
pyodide.globals.set("sodium", sodium);
pyodide.globals.set("stored", await text(process.stdin));
pyodide.runPython(`
import json, sys, time
from types import SimpleNamespace
from pyodide.ffi import to_js

sys.dont_write_bytecode = True
from engine.backgammon.logged import BACKGAMMON
from engine.fairplay.record import Record
from engine.fairplay.remote.identity import Identity
from engine.fairplay.remote.seat import Seat
from engine.fairplay.verifier import verify

def check(key, message, signature):
    return sodium.crypto_sign_verify_detached(to_js(signature), to_js(message), to_js(key))

def signer(seed):
    return SimpleNamespace(public_key=sodium.crypto_sign_seed_keypair(to_js(seed)).publicKey.to_bytes())

stored = json.loads(stored)
binding = SimpleNamespace(signer=signer, check_signature=check)
me = Identity(binding, bytes.fromhex(stored["secret"]), "")
for name, lines in stored["matches"].items():
    began = time.perf_counter()
    seat = Seat.reopen(BACKGAMMON, me, lines[:-40])
    stage = seat.stage
    reopened = time.perf_counter() - began
    text = seat.replica.record.to_text()
    began = time.perf_counter()
    verdict = verify(Record.read(text), BACKGAMMON, check)
    print(
        f"{name}, {len(seat.log.events)} events: reopened in {reopened:.2f} s ({stage.name}); "
        f"verified in {time.perf_counter() - began:.2f} s ({verdict.status.value})"
    )
`);
