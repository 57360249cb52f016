/** Runs in the Worker: starts Python, and then answers each message with `piton_engine`. It has no rule of its own. */

import { loadSnapshot, saveSnapshot } from "./snapshots.mjs";

const PACKAGES = "/packages";
// Collecting garbage while so much is being imported only costs time.
const IMPORT = `
import gc, sys

gc.disable()
sys.path_importer_cache.clear()
from piton_engine import Engine

engine = Engine()
gc.freeze()
gc.enable()
`;
// A snapshot also holds the state of the random number generator.
const ANSWER = `
import random

random.seed()
lambda text: engine.handle(text.encode()).decode()
`;

/** @param {string} url */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {any} disk Pyodide's file system, which is in memory.
 * @param {Uint8Array} bundle A line of JSON with each file's size, and then the files.
 */
function unpack(disk, bundle) {
  let at = bundle.indexOf(10) + 1;
  for (const [name, size] of Object.entries(JSON.parse(new TextDecoder().decode(bundle.subarray(0, at))))) {
    const path = `${PACKAGES}/${name}`;
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, bundle.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

/**
 * Pyodide needs its WebAssembly served under the right type, which not every host does. If that cannot be fetched or
 * compiled, it only warns, and waits for ever.
 * @returns {Promise<never>} Rejects in that case.
 */
function watchWebAssembly() {
  const { instantiateStreaming } = WebAssembly;
  const headers = { "Content-Type": "application/wasm" };
  return new Promise((_, reject) => {
    addEventListener("unhandledrejection", ({ reason }) => reject(reason));
    WebAssembly.instantiateStreaming = (source, imports) => {
      const started = Promise.resolve(source).then(({ ok, url, status, body }) => {
        if (!ok) throw new Error(`${url}: ${status}`);
        return instantiateStreaming(new Response(body, { headers }), imports);
      });
      started.catch(reject);
      return started;
    };
  });
}

/**
 * @param {string} folder The address of the engine's files.
 * @param {boolean} afresh Whether to leave the snapshot aside, and make a new one.
 * @returns {Promise<(request: string) => string>}
 */
async function startPython(folder, afresh) {
  const built = await (await fetch(`${folder}engine.json`, { cache: "no-cache" })).json();
  const key = JSON.stringify([built, IMPORT, navigator.userAgent]);
  // After an update, a cache must not hand out the files of the version before.
  const runtime = (/** @type {string} */ name) => `${folder}${name}?${built.runtime}`;
  const [{ loadPyodide }, { default: createModule }, snapshot, ...bundles] = await Promise.all([
    import(`${folder}pyodide.mjs`),
    import(`${folder}pyodide.asm.mjs`),
    afresh ? undefined : loadSnapshot(key),
    download(runtime("packages.bin")),
    download(`${folder}piton.bin?${built.piton}`),
  ]);
  // A snapshot points into pydantic's compiled part. Linked before Python starts, that is always in the same place.
  const linking = {
    dynamicLibraries: [`${PACKAGES}/${built.library}`],
    locateFile: () => runtime("pydantic_core.wasm"),
  };
  const python = await loadPyodide({
    indexURL: folder,
    stdLibURL: runtime("python_stdlib.zip"),
    env: { PYTHONPATH: PACKAGES, PYDANTIC_DISABLE_PLUGINS: "1" },
    async createPyodideModule(/** @type {object} */ settings) {
      const module = await createModule(Object.assign(settings, linking));
      // Pyodide does not make room for a snapshot itself.
      if (snapshot) module._emscripten_resize_heap(snapshot.byteLength);
      return module;
    },
    _loadSnapshot: snapshot,
    _makeSnapshot: !snapshot,
  });
  for (const bundle of bundles) unpack(python.FS, bundle);
  if (!snapshot) {
    python.runPython(IMPORT);
    saveSnapshot(key, python.makeMemorySnapshot());
  }
  return python.runPython(ANSWER);
}

/**
 * Every reply is text. The one other message says that it is ready, or why it will never be.
 * @param {string} folder
 * @param {boolean} afresh
 */
export async function serve(folder, afresh) {
  try {
    const answer = await Promise.race([watchWebAssembly(), startPython(folder, afresh)]);
    addEventListener("message", ({ data }) => postMessage(answer(data)));
    postMessage({ ready: true });
  } catch (error) {
    const failure = error instanceof WebAssembly.CompileError ? "unsupported" : "failed";
    postMessage({ failure, detail: String(error).trim().split("\n").at(-1) });
  }
}
