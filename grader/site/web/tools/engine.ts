// Turns the engine, which is a WebAssembly component, into what a browser can run: core modules
// that count their work, an image of their memory, and the JavaScript that joins them.

import { transpileBytes } from "@bytecodealliance/jco-transpile";
import { parse, print } from "@bytecodealliance/jco-transpile/wasm-tools";
import { transform } from "esbuild";
import { readFile, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { metered } from "./meter";

export async function buildEngine(component: string, out: string): Promise<void> {
  const options = { name: "engine", instantiation: "sync", emitTypescriptDeclarations: false } as const;
  const { files } = await transpileBytes(await readFile(component), options);
  const modules = Object.keys(files).filter((name) => name.endsWith(".wasm"));
  for (const name of modules) {
    const bytes = files[name] as Uint8Array<ArrayBuffer>;
    let lines = (await print(bytes)).split("\n");
    if (lines.some((line) => line.startsWith("  (memory "))) {
      await writeFile(`${out}/memory.bin`, gzipSync(imageOf(bytes), { level: 9 }));
      lines = withoutItsMemory(lines);
    } else if (lines.some((line) => /^ {2}\(import .*\(memory /.test(line))) {
      lines = [...metered(lines)];
    }
    // Not .gz, which some hosts would unpack on the way and others would not.
    const text = lines.filter((line) => !line.startsWith("  (@custom")).join("\n");
    await writeFile(`${out}/${name}.bin`, gzipSync(await parse(text), { level: 9 }));
  }
  const glue = await transform(Buffer.from(files["engine.js"] ?? []), { minify: true });
  await writeFile(`${out}/engine.js`, `${glue.code}export const modules=${JSON.stringify(modules)};`);
}

function imageOf(bytes: Uint8Array<ArrayBuffer>): Uint8Array {
  const module = new WebAssembly.Module(bytes);
  const unused = WebAssembly.Module.imports(module).map((one) => [one.module, { [one.name]: () => 0 }]);
  const { exports } = new WebAssembly.Instance(module, Object.fromEntries(unused) as WebAssembly.Imports);
  return new Uint8Array((exports.memory as WebAssembly.Memory).buffer);
}

/** Copying an image into a memory that is there already is far quicker than making a new one. */
function withoutItsMemory([first, ...rest]: string[]): string[] {
  const kept = rest.filter((line) => !/^ {2}\((memory|data) /.test(line));
  return [first ?? "", '(import "host" "memory" (memory 1))', ...kept];
}
