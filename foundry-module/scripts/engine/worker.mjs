/** Runs in the Worker: starts Python, and then answers each message with `piton_engine`. It has no rule of its own. */

const PACKAGES = "/packages";
const GLUE = `
from piton_engine import Engine

engine = Engine()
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
 * Pyodide needs its WebAssembly served under the right type, which not every host does. If that cannot be compiled, it
 * only warns, and waits for ever.
 * @returns {Promise<never>} Rejects in that case.
 */
function watchWebAssembly() {
  const { instantiateStreaming } = WebAssembly;
  const headers = { "Content-Type": "application/wasm" };
  return new Promise((_, reject) => {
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
 * @returns {Promise<(request: string) => string>}
 */
async function startPython(folder) {
  const starting = import(`${folder}pyodide.mjs`).then(({ loadPyodide }) =>
    loadPyodide({ indexURL: folder, env: { PYTHONPATH: PACKAGES, PYDANTIC_DISABLE_PLUGINS: "1" } }),
  );
  const bundles = Promise.all(["packages.bin", "piton.bin"].map((name) => download(folder + name)));
  const [python, files] = await Promise.race([Promise.all([starting, bundles]), watchWebAssembly()]);
  for (const bundle of files) unpack(python.FS, bundle);
  python.runPython("import sys; sys.path_importer_cache.clear()");
  return python.runPython(GLUE);
}

/**
 * Every reply is text. The one other message says that it is ready, or why it will never be.
 * @param {string} folder
 */
export async function serve(folder) {
  try {
    const answer = await startPython(folder);
    addEventListener("message", ({ data }) => postMessage(answer(data)));
    postMessage({ ready: true });
  } catch (error) {
    const failure = error instanceof WebAssembly.CompileError ? "unsupported" : "failed";
    postMessage({ failure, detail: String(error).trim().split("\n").at(-1) });
  }
}
