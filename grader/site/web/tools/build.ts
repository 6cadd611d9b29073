// `site/tools.py` runs each part of this: node build.mjs PART SOURCE OUT

import { build } from "esbuild";
import { copyFile, readFile, readdir, writeFile } from "node:fs/promises";
import { loadPyodide } from "pyodide";
import { buildEngine } from "./engine";

const PYODIDE = "node_modules/pyodide";

async function buildPage(_: string, out: string): Promise<void> {
  const entryPoints = { page: "page/main.ts", worker: "worker/main.ts", offline: "offline.ts" };
  const options = { bundle: true, minify: true, format: "esm", metafile: true } as const;
  const { metafile } = await build({ ...options, entryPoints, outdir: out });
  await copyFile("style.css", `${out}/style.css`);
  const used = Object.keys(metafile.inputs).map((path) => /node_modules\/(@.+?\/)?.+?\//.exec(path));
  const licences = [];
  for (const folder of new Set(used.flatMap((found) => found?.[0] ?? []))) {
    for (const name of (await readdir(folder)).filter((name) => /^licen/i.test(name))) {
      licences.push(folder.slice("node_modules/".length, -1), await readFile(folder + name, "utf8"));
    }
  }
  await writeFile(`${out}/licences-of-the-editor.txt`, licences.join("\n\n"));
}

/** Pyodide itself compiles the Python that a check needs, which would cost each visit seconds. */
async function buildPython(source: string, out: string): Promise<void> {
  for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]) {
    await copyFile(`${PYODIDE}/${name}`, `${out}/${name}`);
  }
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
