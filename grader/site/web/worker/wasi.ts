// The little of WASI that the engine gets, as under Wasmtime: no files, no network, no real time.

export type Serve = (name: string, ...args: (string | number)[]) => unknown;

export class Exited extends Error {}

class Pollable {
  block() {}
}

class Stream {
  read = () => refuse({ tag: "closed" });
  checkWrite = () => 1n << 20n;
  subscribe = () => new Pollable();
  write() {}
  blockingWriteAndFlush() {}
  blockingFlush() {}
}

class Network {}

/** The engine's glue turns what is thrown into the error of a result. */
function refuse(payload: unknown): never {
  throw Object.assign(new Error("refused"), { payload });
}

export function importsOf(serve: Serve): object {
  const moment = () => ({ seconds: 1_700_000_000n, nanoseconds: 0 });
  const waits = () => serve("stop", "waiting");
  const denied = () => refuse("access-denied");
  const given: Record<string, object> = {
    "cli/environment": { getArguments: () => ["answer.py"], getEnvironment: () => [] },
    "cli/exit": {
      exit() {
        throw new Exited();
      },
    },
    "cli/stdin": { getStdin: () => new Stream() },
    "cli/stdout": { getStdout: () => new Stream() },
    "cli/stderr": { getStderr: () => new Stream() },
    "clocks/wall-clock": { now: moment, resolution: moment },
    "clocks/monotonic-clock": {
      now: () => 1n,
      resolution: () => 1n,
      subscribeInstant: waits,
      subscribeDuration: waits,
    },
    "filesystem/preopens": { getDirectories: () => [] },
    "io/poll": { Pollable, poll: (all: Pollable[]) => Uint32Array.from(all.keys()) },
    "io/streams": { InputStream: Stream, OutputStream: Stream },
    "random/random": {
      getRandomBytes: (count: bigint) =>
        Uint8Array.from(serve("random", Number(count)) as string, (one) => one.charCodeAt(0)),
    },
    "sockets/instance-network": { instanceNetwork: () => new Network() },
    "sockets/network": { Network },
    "sockets/ip-name-lookup": { resolveAddresses: () => refuse("permanent-resolver-failure") },
    "sockets/tcp-create-socket": { createTcpSocket: denied },
    "sockets/udp-create-socket": { createUdpSocket: denied },
  };
  // The rest are classes that nothing hands out, and questions whose answer is "none".
  const withTheRest = (known: object) =>
    new Proxy(known, { get: (_, name) => (Reflect.get(known, name) as unknown) ?? function () {} });
  const find = (name: string) =>
    name.startsWith("wasi:")
      ? withTheRest(given[name.slice("wasi:".length)] ?? {})
      : { default: (...args: (string | number)[]) => serve(name, ...args) };
  return new Proxy({}, { get: (_, name) => find(String(name)) });
}
