// The page's line to the worker. Requests wait their turn, and a worker that is stuck is replaced.

import type { Actions, Course, Files, Reply, Request, Step } from "../messages";
import type { Store } from "./storage";

const CELL_SECONDS = 8; // A lesson's cell runs outside the engine, so only a clock can stop it.

export class Grader {
  onProgress: () => void = () => {};
  private worker: Worker | null = null;
  private isWarm = false;
  private queue: Promise<unknown> = Promise.resolve();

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

  ask<Name extends keyof Actions>(
    action: Name,
    step: Step,
    details: Actions[Name][0],
  ): Promise<Actions[Name][1]> {
    const turn = this.queue.then(async () => {
      if (action === "cell" && !this.isWarm) await this.send("example", step, {});
      return this.send(action, step, details);
    });
    this.queue = turn.catch(() => {});
    return turn as Promise<Actions[Name][1]>;
  }

  private async send(action: keyof Actions, step: Step, details: object): Promise<unknown> {
    const progress = this.store.get("progress") ?? "";
    const reply = await this.replyTo({ action, details, step: step.id, files: this.files(), progress });
    this.isWarm = !("fault" in reply);
    if ("fault" in reply) {
      this.worker?.terminate();
      this.worker = null;
      const blame = action === "cell" ? "The cell was stopped" : "The checker failed, not your code";
      throw new Error(`${blame}: ${reply.fault}`);
    }
    if ("problem" in reply) throw new Error(reply.problem);
    if (reply.progress !== progress) this.store.set("progress", reply.progress);
    this.store.set("solved", reply.solved.join(" "));
    this.onProgress();
    return reply.answer;
  }

  private replyTo(request: Request): Promise<Reply> {
    const worker = (this.worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    return new Promise((resolve) => {
      const fault = `it was still running after ${CELL_SECONDS} seconds. Does each loop end?`;
      if (request.action === "cell") setTimeout(() => resolve({ fault }), CELL_SECONDS * 1000);
      worker.onmessage = (event: MessageEvent<Reply>) => resolve(event.data);
      worker.onerror = () => resolve({ fault: "it could not be loaded. Reload when you are online." });
      worker.postMessage(request);
    });
  }
}
