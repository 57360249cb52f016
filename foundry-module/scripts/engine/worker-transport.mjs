/** The transport to the built-in engine, which runs in a Worker. Like the client, it uses nothing of Foundry's. */

/** @typedef {{failure: "missing" | "unsupported" | "failed", detail: string}} Failure */

/** Every address comes from this file's own, so a route prefix or a second origin makes no difference. */
const FILES = new URL("../../engine/", import.meta.url).href;
const SCRIPT = new URL("worker.mjs", import.meta.url).href;
/** The first start includes the download, which may be over a slow line. */
const START_MS = 180000;

/** @returns {Promise<Failure | null>} What can be told against the engine without starting it. */
export async function findFailure() {
  const lacking = ["Worker", "WebAssembly"].find((name) => !Reflect.get(globalThis, name));
  const manifest = await fetch(`${FILES}engine.json`).catch((/** @type {Error} */ error) => error);
  if (manifest instanceof Error) return { failure: "failed", detail: `${FILES}: ${manifest.message}` };
  if (!manifest.ok)
    return { failure: manifest.status < 500 ? "missing" : "failed", detail: `${FILES}: ${manifest.status}` };
  return lacking ? { failure: "unsupported", detail: lacking } : null;
}

/**
 * A Worker's script must have the page's origin. A blob has, and it may import from any other.
 * @param {boolean} afresh
 */
function startWorker(afresh) {
  const source = `import { serve } from ${JSON.stringify(SCRIPT)}; serve(${JSON.stringify(FILES)}, ${afresh});`;
  const blob = new Blob([source], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(blob), { type: "module", name: "Piton" });
}

/**
 * @param {(failure: Failure) => void} [explain] Told why, just before the transport closes by itself.
 * @param {boolean} [afresh] Whether to start without the snapshot of an earlier start.
 * @returns {import("./client.mjs").Transport}
 */
export function workerTransport(explain = () => {}, afresh = false) {
  /** @type {Worker | undefined} */
  let worker;
  let wanted = true;
  return {
    openMs: START_MS,
    async listen({ opened, received, closed }) {
      const fail = (/** @type {Failure["failure"]} */ failure, /** @type {unknown} */ detail) => {
        if (wanted) explain({ failure, detail: String(detail) });
        closed();
      };
      const known = await findFailure();
      if (known) return fail(known.failure, known.detail);
      if (!wanted) return;
      try {
        worker = startWorker(afresh);
      } catch (error) {
        return fail("unsupported", error);
      }
      worker.addEventListener("message", ({ data }) => {
        if (typeof data === "string") received(data);
        else if (data.ready) opened();
        else fail(data.failure, data.detail);
      });
      worker.addEventListener("error", (event) => {
        event.preventDefault();
        // With no message, the script never ran: the browser or the host's policy forbids it, or it did not arrive.
        fail("failed", event.message || SCRIPT);
      });
    },
    send: (text) => worker?.postMessage(text),
    close() {
      wanted = false;
      worker?.terminate();
    },
  };
}
