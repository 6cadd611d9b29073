// The page's line to the worker. Requests wait their turn, and a worker that is stuck is replaced.

import { withRetries } from "../course";
import type { Actions, Course, Files, Reply, Request, Step } from "../messages";
import type { Store } from "./storage";

const CELL_SECONDS = 8; // One long call to C escapes a cell's limit on lines, so a clock stops that.
const LONG = 1500; // Milliseconds, after which a request may be stopped.

export class Grader {
  onProgress: () => void = () => {};
  onLong: (isLong: boolean) => void = () => {};
  /** Ends the request under way. */
  stop: (why: string) => void = () => {};
  running: keyof Actions | null = null;
  private worker: Worker | null = null;
  private queue: Promise<unknown> = Promise.resolve();
  private stale: string[] = []; // The steps whose code has changed since they were checked.

  constructor(
    private course: Course,
    private store: Store,
  ) {}

  get solved(): string[] {
    return (this.store.get("solved") ?? "").split(" ");
  }

  /** The workspace, as `ladder init` and an editor would have left it. */
  files(): Files {
    const stubs = Object.fromEntries(this.course.steps.map((step) => [step.file, step.stub]));
    return { ...stubs, ...this.store.files() };
  }

  ask<Name extends keyof Actions>(action: Name, step: Step, details: Actions[Name][0]): Promise<Actions[Name][1]> {
    const turn = this.queue.then(() => this.send(action, step, details));
    this.queue = turn.catch(() => {});
    return turn as Promise<Actions[Name][1]>;
  }

  /** Checks the steps that an opened file or a change elsewhere has left unchecked, while `isIdle`. */
  async catchUp(isIdle: () => boolean): Promise<boolean> {
    const before = this.stale.length;
    for (const step of this.course.steps) {
      await this.queue;
      if (this.stale.includes(step.id) && isIdle()) await this.ask("finish", step, {}).catch(() => {});
    }
    return this.stale.length < before; // Whether it has checked any.
  }

  private async send(action: keyof Actions, step: Step, details: object): Promise<unknown> {
    this.worker ??= await withRetries(() => this.start(step)).catch(({ message }: Error) => {
      throw new Error(`The checker could not be loaded: ${message}. Your work is kept. Try again in a moment.`);
    });
    const request = this.request(action, step, details);
    const reply = await this.stoppable(this.worker, request);
    if ("fault" in reply) {
      this.worker.terminate();
      this.worker = null;
      throw new Error(reply.fault);
    }
    if ("problem" in reply) throw new Error(reply.problem);
    if (reply.progress !== request.progress) this.store.set("progress", reply.progress);
    this.stale = reply.stale;
    // A step keeps its tick until a check has shown that it no longer passes.
    const kept = this.solved.filter((id) => reply.stale.includes(id));
    this.store.set("solved", [...reply.solved, ...kept].join(" "));
    this.onProgress();
    return reply.answer;
  }

  private request(action: keyof Actions, step: Step, details: object): Request {
    const progress = this.store.get("progress") ?? "";
    return { action, details, course: this.course.name, step: step.id, files: this.files(), progress };
  }

  /** A worker is ready once it has answered a request that needs no work. */
  private async start(step: Step): Promise<Worker> {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const reply = await replyTo(worker, this.request("cell", step, { cells: [""] }));
    if (!("fault" in reply)) return worker;
    worker.terminate();
    throw new Error(reply.fault);
  }

  private async stoppable(worker: Worker, request: Request): Promise<Reply> {
    const stopped = new Promise<Reply>((resolve) => (this.stop = (fault) => resolve({ fault })));
    const overdue = `This cell, or one above it, was still running after ${CELL_SECONDS} seconds. Does each loop end?`;
    const timers = [setTimeout(() => this.onLong(true), LONG)];
    if (request.action === "cell") timers.push(setTimeout(() => this.stop(overdue), CELL_SECONDS * 1000));
    this.running = request.action;
    const answered = replyTo(worker, request).then((reply) =>
      "fault" in reply ? { fault: `The checker failed, not your code: ${reply.fault}` } : reply,
    );
    const reply = await Promise.race([answered, stopped]);
    timers.forEach(clearTimeout);
    this.running = null;
    this.onLong(false);
    return reply;
  }
}

function replyTo(worker: Worker, request: Request): Promise<Reply> {
  return new Promise((resolve) => {
    worker.onmessage = (event: MessageEvent<Reply>) => resolve(event.data);
    worker.onerror = () => resolve({ fault: "its script did not arrive" });
    worker.postMessage(request);
  });
}
