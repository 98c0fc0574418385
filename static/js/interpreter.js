// Stands in for Pyodide's entry module, so that PyScript starts our precompiled Python.

import { appURL, download, downloadModule, downloadWasm, get, runtimeURL } from "./downloads.js";

const APP_ARCHIVE = "/lib/app.zip";
const LATER_ARCHIVE = "/lib/later.zip";

let parts;
let pyodide;
let started;

/** Starts every download. Resolves once the interpreter runs, and rejects if it cannot. */
export function prepare() {
  parts = Promise.all([
    downloadWasm("pyodide.asm.wasm"),
    download("stdlib.zip"),
    download("app.zip"),
    download("pyodide-lock.json"),
    downloadModule("pyodide.asm.js"),
    downloadModule("pyodide.js"),
  ]);
  return new Promise((resolve, reject) => {
    parts.catch(reject);
    started = resolve;
  });
}

/** Replaces one method, and returns the function that puts it back. */
function replace(owner, name, replacement) {
  const original = owner[name];
  owner[name] = replacement;
  return () => (owner[name] = original);
}

/** PyScript calls this. It has no way to report a failure, so prepare() does. */
export function loadPyodide(options) {
  const loading = start(options);
  started(loading);
  return loading.catch(() => new Promise(() => {}));
}

export const version = "fairboard";

async function start(options) {
  const [module, stdlib, app, lock, emscripten, loader] = await parts;
  // Left alone, Pyodide downloads these two again, unseen, and waits for ever if either fails.
  const stdLibURL = appURL("python/stdlib.zip");
  const inHand = { [stdLibURL]: stdlib, [runtimeURL("pyodide.asm.wasm")]: "" };
  const realFetch = fetch;
  const restoreFetch = replace(window, "fetch", async (url, init) =>
    url in inHand ? new Response(inHand[url]) : realFetch(url, init),
  );
  let instantiationFailed;
  const failed = new Promise((_, reject) => (instantiationFailed = reject));
  const restoreInstantiate = replace(WebAssembly, "instantiateStreaming", async (_, imports) => {
    const instantiating = WebAssembly.instantiate(module, imports);
    instantiating.catch(instantiationFailed);
    return { module, instance: await instantiating };
  });
  try {
    const loading = loader.loadPyodide({
      ...options,
      indexURL: runtimeURL("./"),
      stdLibURL,
      lockFileContents: new TextDecoder().decode(lock),
      createPyodideModule: emscripten.default,
    });
    pyodide = await Promise.race([loading, failed]);
  } finally {
    restoreFetch();
    restoreInstantiate();
  }
  parts = null; // The archives now live in Python's file system.
  pyodide.FS.writeFile(APP_ARCHIVE, app);
  // First in the path, so that the precompiled `pyscript` wins over the source PyScript writes.
  pyodide.runPython(`import sys; sys.path.insert(0, "${APP_ARCHIVE}"); del sys`);
  return pyodide;
}

/** Makes the modules that start-up did without importable. */
export async function loadLater() {
  const response = await get(appURL("python/later.zip"));
  pyodide.FS.writeFile(LATER_ARCHIVE, new Uint8Array(await response.arrayBuffer()));
  pyodide.runPython(
    `__import__("sys").path.append("${LATER_ARCHIVE}"); __import__("_later").install()`,
  );
}
