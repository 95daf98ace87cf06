// node run.mjs PYODIDE FOLDER: runs compile.py in Pyodide, where FOLDER is /build.
import { readFileSync } from "node:fs";

const [pyodide, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pyodide);
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.mountNodeFS("/build", folder);
python.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
