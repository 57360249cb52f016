"""The built-in engine in Chromium: its start against a stock Pyodide's, and its round trip against the socket's."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests import workload
from tests.benchmarks.rig import running
from tests.browser.conftest import launch
from tests.browser.engines import GREETING, open_engine, serving
from tools.engine.build import PYODIDE, build

TARGETS = {"builtin_start_vs_pyodide": ("at most", 0.6)}
STARTS, WARM_UP, COUNT, TURN = 5, 200, 1000, 50
STOCK = """async () => {
  const start = performance.now();
  const source = `await (await import("${location.origin}/pyodide/pyodide.mjs")).loadPyodide(); postMessage(0);`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], {type: "text/javascript"})), {type: "module"});
  await new Promise((onmessage, onerror) => Object.assign(worker, {onmessage, onerror}));
  worker.terminate();
  return performance.now() - start;
}"""
START = """async ([afresh, greeting, action]) => {
  const start = performance.now();
  const client = new Client(workerTransport(undefined, afresh));
  await client.hello(greeting);
  await client.call("act", action);
  const time = performance.now() - start;
  await new Promise((resolve) => setTimeout(resolve, 1000));  // For the snapshot to be stored.
  client.close();
  return time;
}"""
# The browser's clock is too coarse for one round trip, so each turn is timed whole.
RACE = """async ([url, greeting, actions, warmUp, turn]) => {
  const clients = [new Client(workerTransport()), new Client(webSocketTransport(url))];
  const times = clients.map(() => []);
  for (const client of clients) await client.hello(greeting);
  for (let first = 0; first < actions.length; first += turn)
    for (const [index, client] of clients.entries()) {
      const start = performance.now();
      for (const action of actions.slice(first, first + turn)) await client.call("act", action);
      if (first >= warmUp) times[index].push((performance.now() - start) / turn);
    }
  return times;
}"""


def measure():
    build()
    actions = workload.requests(WARM_UP + COUNT)
    with running() as service, serving({"pyodide": PYODIDE}) as url, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        open_engine(page, url)
        starts = [
            (page.evaluate(STOCK), *(page.evaluate(START, [afresh, GREETING, actions[0]]) for afresh in (True, False)))
            for _ in range(STARTS)
        ]
        socket = f"ws{service.url.removeprefix('http')}ws"
        trips = page.evaluate(RACE, [socket, GREETING | {"key": service.key}, actions, WARM_UP, TURN])
    stock, first, later = map(median, zip(*starts, strict=True))
    built_in, over_socket = map(median, trips)
    return {
        "builtin_start_vs_pyodide": round(later / stock, 2),
        "builtin_first_start_vs_pyodide": round(first / stock, 2),
        "builtin_vs_socket": round(built_in / over_socket, 2),
        "pyodide_start_ms": round(stock),
        "builtin_start_ms": round(later),
        "builtin_first_start_ms": round(first),
        "builtin_round_trip_us": round(built_in * 1000),
        "socket_round_trip_us": round(over_socket * 1000),
    }
