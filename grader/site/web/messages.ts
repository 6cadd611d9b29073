// What the page asks of the worker, and gets back. `in_browser/actions.py` is the other end.
// Every field called `html` was made by the kit's templates, which escape all that a learner wrote.

export type Files = Record<string, string>;
/** Code that is "right" has had its answers checked, and not yet its speed. */
export type State = "passed" | "right" | "failed" | "unfinished" | "untouched";

export interface Shown {
  html: string;
}

export interface Mark {
  line: number;
  kind: "at-fault" | "shows-here" | "replayed";
}

export interface Checked extends Shown {
  state: State;
  summary: string;
  mark: Mark | null;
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
  finish: [object, Checked];
  replay: [{ typed: string }, Shown];
  example: [object, { typed: string }];
  try_input: [{ typed: string }, Shown];
  cost: [object, Shown];
  hint: [object, Shown & { isLast: boolean }];
  solutions: [{ give_up: boolean }, Shown & { isLocked: boolean }];
  quiz: [object, Shown & { questions: Shown[] }];
  judge: [{ number: number; typed: string }, Shown];
  cell: [{ cells: string[] }, Shown];
  practice: [{ number: number; code: string }, Shown & { isRight: boolean }];
  predict: [{ number: number; typed: string }, { isRight: boolean | null }];
  play: [{ typed: string | null }, Played];
  worth: [object, Shown];
  unpack: [{ name: string; data: string }, { files: Files }];
}

export interface Request {
  action: keyof Actions;
  details: object;
  course: string;
  step: string;
  files: Files;
  progress: string;
}

/** A `problem` is the learner's to mend. After a `fault`, the worker must be started again. */
export type Reply =
  | { answer: unknown; progress: string; solved: string[]; stale: string[] }
  | { problem: string }
  | { fault: string };

/** `site/contents.py` writes a list of these, as course.json: the site's own, and any that follow it. */
export interface Course {
  name: string; // The site's own has none.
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
  isCore: boolean;
  isMarked: boolean;
  hasHints: boolean;
  stub: string;
  task: string; // As HTML.
  lesson: Part[];
}

export type Part =
  | { kind: "text"; html: string }
  | { kind: "predict"; number: number; html: string }
  | { kind: "cell"; code: string; html: string }
  | { kind: "practice"; code: string; number: number; html: string }
  | { kind: "answer" }
  | { kind: "command"; panel: string; label: string; typed: string };
