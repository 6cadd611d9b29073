// What the page asks of the worker, and gets back. `in_browser/actions.py` is the other end.
// Every field called `html` was made by the kit's templates, which escape all that a learner wrote.

export type Files = Record<string, string>;
export type State = "passed" | "failed" | "unfinished" | "untouched";

export interface Shown {
  html: string;
}

export interface Checked extends Shown {
  state: State;
  summary: string;
  line: number | null;
  hasReplay: boolean;
  verdicts: [outcome: string, mistake: string | null][]; // One for each check.
}

export interface Played {
  ladder: string[];
  end: string;
  remark: string;
  isOver: boolean;
}

/** For each action: what it is given, and what it answers. */
export interface Actions {
  check: [object, Checked];
  replay: [{ typed: string }, Shown];
  example: [object, { typed: string }];
  try_input: [{ typed: string }, Shown];
  cost: [object, Shown];
  hint: [object, Shown & { isLast: boolean }];
  solutions: [{ give_up: boolean }, Shown & { isLocked: boolean }];
  quiz: [object, Shown & { questions: Shown[] }];
  judge: [{ number: number; typed: string }, Shown];
  cell: [{ cells: string[] }, Shown];
  practice: [{ number: number; code: string }, Shown];
  play: [{ typed: string | null }, Played];
  pack: [object, Shown & { zip: string }];
  unpack: [{ name: string; data: string }, { files: Files }];
}

export interface Request {
  action: keyof Actions;
  details: object;
  step: string;
  files: Files;
  progress: string;
}

/** A `problem` is the learner's to mend. After a `fault`, the worker must be started again. */
export type Reply =
  | { answer: unknown; progress: string; solved: string[] }
  | { problem: string }
  | { fault: string };

/** `site/contents.py` writes it, as course.json. */
export interface Course {
  title: string;
  brief: string;
  hasGame: boolean;
  steps: Step[];
}

export interface Step {
  id: string;
  number: number;
  title: string;
  file: string;
  stub: string;
  lesson: Part[];
}

export type Part =
  | { kind: "text"; html: string }
  | { kind: "predict"; html: string }
  | { kind: "cell"; code: string; html: string }
  | { kind: "practice"; code: string; number: number; html: string }
  | { kind: "answer" }
  | { kind: "command"; panel: string; label: string; typed: string };
