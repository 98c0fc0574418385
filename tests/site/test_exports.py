"""Which of a runtime's exports survive."""

import pytest
import wasmtime

from fairboard.site.errors import SiteError
from fairboard.site.exports import trim_exports

LONG = "long" * 40  # Its length takes two bytes, as does the number of each later function.
WASM = bytes(
    wasmtime.wat2wasm(f"""(module
      (import "GOT.func" "by_address" (global i32))
      (memory (export "heap") 1)
      (global (export "spare_global") i32 (i32.const 0))
      {" ".join(f'(func (export "spare_{n}"))' for n in range(200))}
      (func (export "by_address"))
      (func (export "_by_script") (result i32) i32.const 7)
      (func (export "{LONG}") (result i32) i32.const 8))""")
)
SCRIPT = (
    b"var _spare_0,__by_script,_spare_global,wasmMemory;function assignWasmExports(wasmExports){"
    b'_spare_0=Module["_spare_0"]=wasmExports["spare_0"];'
    b'__by_script=Module["__by_script"]=wasmExports["_by_script"];'
    b'_spare_global=Module["_spare_global"]=wasmExports["spare_global"].value>>>0;'
    b'wasmMemory=wasmExports["heap"]}__by_script();spare_1_and_more()'
)
LOADER = f"module._{LONG}()".encode()


def test_what_a_script_names_or_the_module_imports_stays_and_still_runs():
    store = wasmtime.Store()
    module = wasmtime.Module(store.engine, trim_exports(WASM, SCRIPT, LOADER)[0])
    assert [export.name for export in module.exports] == ["heap", "by_address", "_by_script", LONG]
    address = wasmtime.Global(store, module.imports[0].type, 0)
    exports = wasmtime.Instance(store, module, [address]).exports(store)
    assert (exports["_by_script"](store), exports[LONG](store)) == (7, 8)


def test_the_script_binds_only_what_stays():
    assert trim_exports(WASM, SCRIPT, LOADER)[1] == (
        b"var __by_script,wasmMemory;function assignWasmExports(wasmExports){"
        b'__by_script=Module["__by_script"]=wasmExports["_by_script"];'
        b'wasmMemory=wasmExports["heap"]}__by_script();spare_1_and_more()'
    )


def test_a_script_of_another_shape_is_refused():
    with pytest.raises(SiteError, match="no longer binds its exports"):
        trim_exports(WASM, SCRIPT.replace(b"assignWasmExports", b"bind"), LOADER)
