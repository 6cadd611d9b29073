// Browsers have no fuel, so this adds a counter to a module's text, by Wasmtime's rule: most
// instructions cost 1, and a copy or a fill costs 1 a byte too. It traps at a loop or a call once
// the fuel has run out. The memory's size becomes a global too, so that one memory can serve one
// instance after another, each with its own limit.

const FREE = new Set(["nop", "drop", "block", "loop", "unreachable", "else", "end", "return"]);
const LEAVES = new Set(["call", "call_indirect", "return", "unreachable"]);
const BRANCHES = new Set(["loop", "if", "else", "end", "br", "br_if", "br_table"]);

const GLOBALS = [
  '(import "host" "fuel" (global $host_fuel (mut i64)))',
  '(import "host" "pages" (global $host_pages (mut i32)))',
  '(import "host" "mostPages" (global $host_most_pages (mut i32)))',
];
const LOCALS = "(local $host_spent i64) (local $host_size i32)";
const ADD = "local.get $host_spent i64.add local.set $host_spent";
const PAY = `global.get $host_fuel local.get $host_spent i64.sub global.set $host_fuel
  i64.const 0 local.set $host_spent`;
const CHECK = `global.get $host_fuel local.get $host_spent i64.lt_s if ${PAY} unreachable end`;
const BY_THE_BYTE = `local.tee $host_size local.get $host_size i64.extend_i32_u ${ADD}`;
const GROW = `global.get $host_pages i32.add local.tee $host_size
  global.get $host_most_pages i32.gt_u
  if (result i32) i32.const -1 else
    local.get $host_size memory.size i32.gt_u
    if local.get $host_size memory.size i32.sub memory.grow drop end
    local.get $host_size memory.size i32.gt_u
    if (result i32) i32.const -1 else
      global.get $host_pages local.get $host_size global.set $host_pages
    end
  end`;
const REPLACED: Record<string, string> = {
  "memory.size": "global.get $host_pages",
  "memory.grow": GROW,
};

export function* metered(lines: string[]): Generator<string> {
  let place: "outside" | "heading" | "body" = "outside";
  let owed = 0;
  yield* [lines[0] ?? "", ...GLOBALS];
  for (const line of lines.slice(1).map(renumbered)) {
    const op = /\S*/y.exec(line.trimStart())?.[0] ?? "";
    if (place === "outside" || op === "(local") {
      yield line;
      if (line.startsWith("  (func ") && isOpen(line)) [place, owed] = ["heading", 1];
      continue;
    }
    if (place === "heading") yield `${LOCALS} ${CHECK}`;
    place = op === ")" ? "outside" : "body";
    const leaves = op === ")" || LEAVES.has(op);
    if (op !== ")" && !FREE.has(op)) owed += 1;
    if (owed && (leaves || BRANCHES.has(op))) {
      yield `i64.const ${owed} ${ADD}`;
      owed = 0;
    }
    if (leaves) yield PAY;
    if (op === "memory.copy" || op === "memory.fill") yield BY_THE_BYTE;
    yield REPLACED[op] ?? line;
    if (op === "loop") yield CHECK;
  }
}

function isOpen(line: string): boolean {
  return line.split("(").length > line.split(")").length;
}

/** The new globals come first, so every other one moves up. */
function renumbered(line: string): string {
  if (!line.includes("global")) return line;
  const numbered = /(global\.[gs]et |\(global )(\d+)\b/g;
  return line.replace(numbered, (_, before: string, n: string) => before + (+n + GLOBALS.length));
}
