/** Compiles Python files with the Python that will run them. It reads [source, name, optimize, target] rows as JSON. */

import { readFileSync, writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const jobs = await json(process.stdin);
const compile = (await loadPyodide()).runPython(`
import marshal
from importlib.util import MAGIC_NUMBER

def to_bytecode(source, name, optimize):
    code = compile(source.to_bytes(), name, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)

to_bytecode
`);

for (const [source, name, optimize, target] of jobs)
  writeFileSync(target, compile(new Uint8Array(readFileSync(source)), name, optimize).toJs());
