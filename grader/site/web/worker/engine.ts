// The engine's adapter. `in_browser/engine.py` makes it one of the kit's own hosts.

import { fetched } from "../course";
import { Exited, importsOf, type Serve } from "./wasi";

const PAGE = 65_536;
const MOST_PAGES = 8192; // 512 MB.
const MOST_PAGES_KEPT = 1536; // A memory cannot shrink, so a larger one is not used again.
const SPARE_MEMORIES = 3;

type Exports = Record<string, (data: string) => string>;
type Link = (module: WebAssembly.Module, imports?: WebAssembly.Imports) => WebAssembly.Instance;

interface Glue {
  modules: string[];
  instantiate(find: (name: string) => unknown, imports: object, link: Link): Exports;
}

export class Engine {
  private spare: { memory: WebAssembly.Memory; used: number }[] = [];

  constructor(
    private glue: Glue,
    private modules: Map<string, WebAssembly.Module>,
    private image: Uint8Array,
  ) {}

  static async load(folder: URL): Promise<Engine> {
    const image = unpacked(new URL("memory.bin", folder));
    const glue = (await import(new URL("engine.js", folder).href)) as Glue;
    const compiled = glue.modules.map(async (name) => {
      const bytes = await unpacked(new URL(`${name}.bin`, folder));
      return [name, await WebAssembly.compile(bytes)] as const;
    });
    return new Engine(glue, new Map(await Promise.all(compiled)), new Uint8Array(await image));
  }

  newCore(serve: Serve) {
    const size = this.image.length / PAGE;
    const { memory, used } = this.spare.pop() ?? {
      memory: new WebAssembly.Memory({ initial: size, maximum: MOST_PAGES }),
      used: 0,
    };
    new Uint8Array(memory.buffer).fill(0, this.image.length, used * PAGE).set(this.image);
    const fuel = new WebAssembly.Global({ value: "i64", mutable: true }, 1n << 62n);
    const pages = new WebAssembly.Global({ value: "i32", mutable: true }, size);
    const mostPages = new WebAssembly.Global({ value: "i32", mutable: true }, MOST_PAGES);
    const host = { memory, fuel, pages, mostPages };
    const link: Link = (module, imports) => new WebAssembly.Instance(module, { ...imports, host });
    const exports = this.glue.instantiate((name) => this.modules.get(name), importsOf(serve), link);
    return {
      fuel: () => Math.max(0, Number(fuel.value)),
      setFuel: (amount: number) => void (fuel.value = BigInt(amount)),
      limitMemory: (bytes: number) => void (mostPages.value = bytes / PAGE),
      /** A first letter says how it ended: returned, exited, overflowed the stack, or trapped. */
      call(name: string, data: string): string {
        try {
          return `r${exports[name]?.(data)}`;
        } catch (error) {
          return error instanceof Exited ? "e" : isOverflow(error) ? "o" : "t";
        }
      },
      close: () => {
        const isWorthKeeping = memory.buffer.byteLength <= MOST_PAGES_KEPT * PAGE;
        if (isWorthKeeping && this.spare.length < SPARE_MEMORIES) {
          this.spare.push({ memory, used: pages.value });
        }
      },
    };
  }
}

function isOverflow(error: unknown): boolean {
  return /call stack|too much recursion/i.test(String(error));
}

export async function unpacked(url: URL): Promise<ArrayBuffer> {
  const { body } = await fetched(url);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
