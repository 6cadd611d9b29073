// The worker: the kit's own Python under Pyodide, beside the engine. It answers one request at a time.

import type * as Pyodide from "pyodide";
import { courseFile, fetched } from "../course";
import type { Reply, Request } from "../messages";
import { Engine, unpacked } from "./engine";

const here = (name: string) => new URL(name, import.meta.url);

async function startPython(): Promise<Pyodide.PyodideAPI> {
  const [{ loadPyodide }, { default: createPyodideModule }, lockFileContents, wasm, stdLib, libraries, ...kit] =
    await Promise.all([
      import(here("pyodide.js").href) as Promise<typeof Pyodide>,
      import(here("pyodide.asm.js").href) as Promise<{ default: Pyodide.PyodideConfig["createPyodideModule"] }>,
      fetched(here("pyodide-lock.json")).then((response) => response.text()),
      unpacked(here("pyodide.asm.wasm.bin")),
      unpacked(here("python_stdlib.zip.bin")),
      unpacked(here("libraries.zip.bin")),
      unpacked(here("kit.zip.bin")),
      fetched(courseFile("course.zip")).then((response) => response.arrayBuffer()),
    ]);
  // Pyodide would fetch this itself, and wait for ever if that failed or gave another type.
  const fetchOther = fetch.bind(self);
  const itsOwn = new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
  self.fetch = async (url, options) => (`${url as URL}`.endsWith(".wasm") ? itsOwn : fetchOther(url, options));
  const stdLibURL = URL.createObjectURL(new Blob([stdLib]));
  const env = { PYTHONHASHSEED: "0", PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1", PYTHONDONTWRITEBYTECODE: "1" };
  const indexURL = here("./").href;
  const python = await loadPyodide({ env, indexURL, stdLibURL, lockFileContents, createPyodideModule, stdout() {} });
  python.FS.writeFile("/libraries.zip", new Uint8Array(libraries));
  for (const archive of kit) python.unpackArchive(archive, "zip", { extractDir: "/kit" });
  python.runPython("import sys; sys.path[:0] = ['/kit', '/libraries.zip']");
  return python;
}

async function start(): Promise<(request: string) => string> {
  const engine = Engine.load(here("./"));
  const actions = (await startPython()).pyimport("grader.site.in_browser.actions") as {
    serving(engine: Engine): (request: string) => string;
  };
  return actions.serving(await engine);
}

const started = start();

async function answer(request: Request): Promise<Reply> {
  try {
    return JSON.parse((await started)(JSON.stringify(request))) as Reply;
  } catch (error) {
    return { fault: String(error).trim().split("\n").pop() ?? "" };
  }
}

onmessage = (event: MessageEvent<Request>) => void answer(event.data).then((reply) => postMessage(reply));
