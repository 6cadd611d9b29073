// `site/tools.py` runs each part of this: node build.mjs PART SOURCE OUT

import { build } from "esbuild";
import { copyFile, readFile, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";
import { buildEngine } from "./engine";
import { licences } from "./licences";

const PYODIDE = "node_modules/pyodide";

async function buildPage(_: string, out: string): Promise<void> {
  const entryPoints = { page: "page/main.ts", worker: "worker/main.ts", offline: "offline.ts" };
  const options = { bundle: true, minify: true, format: "esm", metafile: true } as const;
  const { metafile } = await build({ ...options, entryPoints, outdir: out });
  await copyFile("style.css", `${out}/style.css`);
  await writeFile(`${out}/licences-of-the-page.txt`, await licences(Object.keys(metafile.inputs)));
}

/** Pyodide itself compiles the Python that a check needs, which would cost each visit seconds. */
async function buildPython(source: string, out: string): Promise<void> {
  // Hosts know the type of .js, and many do not know that of .mjs or .wasm.
  for (const name of ["pyodide", "pyodide.asm"]) await copyFile(`${PYODIDE}/${name}.mjs`, `${out}/${name}.js`);
  const wasm = await readFile(`${PYODIDE}/pyodide.asm.wasm`);
  await writeFile(`${out}/pyodide.asm.wasm.bin`, gzipSync(wasm, { level: 9 }));
  const { info } = JSON.parse(await readFile(`${PYODIDE}/pyodide-lock.json`, "utf8")) as { info: object };
  await writeFile(`${out}/pyodide-lock.json`, JSON.stringify({ info, packages: {} }));
  const python = await loadPyodide();
  python.mountNodeFS("/source", source);
  python.mountNodeFS("/out", out);
  python.runPython(await readFile("tools/precompile.py", "utf8"));
}

const parts = { engine: buildEngine, page: buildPage, python: buildPython };
const [part, source, out] = process.argv.slice(2) as [keyof typeof parts, string, string];
await parts[part](source, out).catch((error: unknown) => {
  console.error(String(error)); // Node itself would quote a line of minified code too.
  process.exitCode = 1;
});
