/** The shapes that `asktty embed` speaks, and the child process that speaks them. */
import { spawn, spawnSync, type SpawnSyncReturns } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

export interface Option {
  label: string;
  value: string;
  description: string | null;
  preview: string | null;
  recommended: boolean;
}

export interface Question {
  id: string;
  header: string;
  prompt: string;
  kind: "single" | "multi" | "text";
  required: boolean;
  options: Option[];
  default: string | string[] | null;
  placeholder: string | null;
}

export interface Form {
  title: string | null;
  intro: string | null;
  questions: Question[];
}

export interface LineNote {
  in: "intro" | "prompt" | "preview";
  index: number | null;
  from: number;
  to: number;
  quote: string;
  note: string;
}

export interface Answer {
  id: string;
  prompt: string;
  answered: boolean;
  selected: { index: number; value: string; label: string }[];
  text: string | null;
  redacted?: boolean;
  defaulted?: boolean;
  /** A follow-up question that didn't apply. */
  skipped?: boolean;
  note: string | null;
  option_notes: { index: number; value: string; note: string }[];
  /** Missing from decisions that an earlier release kept in a session. */
  line_notes?: LineNote[];
}

export interface Result {
  id: string | null;
  outcome: string;
  summary: string;
  note: string | null;
  answers: Answer[];
}

export interface Review {
  text?: string;
  path?: string;
  title?: string;
  name?: string;
  /** The working tree's changes since this revision, or since the last commit if it is empty. */
  git?: string;
  until_approved?: boolean;
}

export interface ReviewResult {
  outcome: string;
  summary: string;
  note: string | null;
  line_notes: { path: string | null; from: number | null; note: string }[];
  edits?: string;
  issues?: { message: string }[];
}

export interface Span {
  text: string;
  role: string;
  attrs: string[];
  cursor?: boolean;
}

export interface Frame {
  type: "frame";
  lines: Span[][];
  collapsed: boolean;
  mouse: boolean;
  field: { question: number; text: string; row: number; rows: number } | null;
}

export interface MenuItem {
  entry: string;
  label: string;
  description: string | null;
  preview: string | null;
}

export interface Step {
  remark: string | null;
  title: string;
  options: MenuItem[];
  commands: MenuItem[];
  typed_commands: MenuItem[];
  instruction: string;
  wants_text: boolean;
  multi: boolean;
}

export interface Ready {
  type: "ready";
  id: string | null;
  form: Form;
  notify: string;
}

export interface Ended {
  type: "result";
  result: Result;
  dialects: Record<string, unknown>;
  review?: ReviewResult;
}

export type EmbedMessage =
  | Ready
  | Frame
  | Ended
  | { type: "step"; step: Step }
  | { type: "edit"; text: string }
  | { type: "warning" | "error"; message: string }
  | { type: "repaint" | "suspend" };

export interface Schema {
  type?: string;
  enum?: string[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  minItems?: number;
}

export interface Description {
  tool: { name: string; description: string; snippet: string; guidance: string[]; input_schema: Schema };
  review_tool: { name: string; description: string; snippet: string; input_schema: Schema };
  native_schema: Schema;
  pi: {
    dialect: string;
    answer_models: string[];
    answer_timeout_ms: number;
    answer_retries: number;
    custom_editor: boolean;
    rewrite: boolean;
  };
  languages: string[];
  warnings: string[];
}

/** What `asktty install pi` left beside this file. Its description stands in when the binary is missing. */
const installed: { binary: string; description: Description } = JSON.parse(
  readFileSync(new URL("installed.json", import.meta.url), "utf8"),
);

function binary(): string {
  return process.env.ASKTTY_BIN || (existsSync(installed.binary) ? installed.binary : "asktty");
}

export function runSync(args: string[], input: string, cwd?: string): SpawnSyncReturns<string> {
  return spawnSync(binary(), args, { input, cwd, encoding: "utf8", timeout: 15_000, maxBuffer: 1 << 28 });
}

export function describe(cwd: string, trustsProject: boolean): Description {
  const line: string = JSON.stringify({ type: "describe", pi: { trusts_project: trustsProject } });
  const ran: SpawnSyncReturns<string> = runSync(["embed"], `${line}\n`, cwd);
  return ran.status === 0 ? JSON.parse(ran.stdout) : installed.description;
}

/** Returns why it could not be saved, if so. */
export function saveLanguage(language: string, cwd: string): string | undefined {
  const ran: SpawnSyncReturns<string> = runSync(["embed"], `${JSON.stringify({ type: "save_language", language })}\n`, cwd);
  if (ran.status === 0) return undefined;
  return ran.error?.message ?? JSON.parse(ran.stdout).message;
}

/** One run of `asktty embed`. */
export class Embed {
  /** Rejects, in words for the model, if the binary can't start or dies. */
  readonly ended: Promise<Ended>;
  /** Undefined if the form ended before it was shown. */
  readonly ready: Promise<Ready | undefined>;
  readonly send: (line: object) => void;
  private listener: ((line: EmbedMessage) => void) | undefined;
  private readonly backlog: EmbedMessage[] = [];

  constructor(open: object, cwd: string) {
    const child = spawn(binary(), ["embed"], { cwd });
    let stderr: string = "";
    child.stderr.on("data", (text: Buffer): void => {
      stderr += text;
    });
    // A child that has died is reported through `ended`.
    child.stdin.on("error", (): void => {});
    this.send = (line: object): void => {
      child.stdin.write(`${JSON.stringify(line)}\n`);
    };
    let becomeReady: (ready: Ready | undefined) => void;
    this.ready = new Promise((resolve): void => {
      becomeReady = resolve;
    });
    this.ended = new Promise((resolve, reject): void => {
      const fail = (why: string): void => {
        becomeReady(undefined);
        reject(new Error(`asktty ${why}. The user gave no answer: ask in chat instead.`));
      };
      child.on("error", (error: Error): void => fail(`could not be started (${error.message})`));
      child.on("close", (status, signal): void => {
        const cause: string = `${signal ?? status} ${stderr}`.trim();
        fail(`died (${cause})`);
      });
      createInterface({ input: child.stdout }).on("line", (text: string): void => {
        let line: EmbedMessage;
        try {
          line = JSON.parse(text);
        } catch {
          // Half a line from a child that was killed as it wrote.
          return;
        }
        if (line.type === "ready") becomeReady(line);
        else if (line.type === "result") resolve(line);
        else if (this.listener) this.listener(line);
        else this.backlog.push(line);
      });
    });
    // A rejection that comes before anybody awaits `ended` would otherwise crash pi.
    this.ended.catch((): void => {});
    this.send({ type: "open", version: 1, ...open });
  }

  listen(listener: (line: EmbedMessage) => void): void {
    this.listener = listener;
    for (const line of this.backlog.splice(0)) listener(line);
  }

  whenOver(then: () => void): void {
    this.ended.then(then, then);
  }
}
