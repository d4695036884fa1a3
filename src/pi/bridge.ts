/** Lets other extensions follow and answer a form, in the ways that the tools we replace did. */
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { ACTIVE_ASK, ACTIVE_ASK_OF_RPIV, type ActiveAsk, type AskAnswer, type AskParams, type AskResult, slots } from "./api.ts";
import { type Ended, type Form, type Option, type Question, type Ready, runSync } from "./protocol.ts";

const GEOQIAO: string = "@geoqiao/pi-ask:";

export interface Origin {
  source: "tool" | "answer" | "answer:again" | "ask:replay" | "ask:resume" | "ask-review";
  toolCallId?: string;
}

interface Submission {
  version?: number;
  requestId?: string;
  flowId?: string;
  response?: {
    kind?: string;
    mode?: string;
    answers?: Record<string, { values?: string[]; customText?: string; note?: string; optionNotes?: object }>;
  };
}

/** The ids of the forms that are on screen. */
const flows: Set<string> = new Set();

function clearSlots(active: ActiveAsk | undefined): void {
  if (slots[ACTIVE_ASK] === active) delete slots[ACTIVE_ASK];
  if (slots[ACTIVE_ASK_OF_RPIV] === active) delete slots[ACTIVE_ASK_OF_RPIV];
}

/** Goes through the answer channel, which checks the reply and lets exactly one win. No reply is a cancel. */
function propose(id: string, reply: object | undefined): { status: number | null; message: string } {
  const { status, stderr } = runSync([reply ? "answer" : "cancel", id], JSON.stringify(reply ?? {}));
  if (status === 0) clearSlots(slots[ACTIVE_ASK]);
  return { status, message: stderr?.trim() ?? "" };
}

function asParams(form: Form): AskParams {
  return {
    questions: form.questions.map((question: Question) => ({
      question: question.prompt,
      header: question.header,
      multiSelect: question.kind === "multi",
      options: question.options.map(({ label, description, preview }: Option) => ({
        label,
        description: description ?? "",
        ...(preview ? { preview } : {}),
      })),
    })),
  };
}

function chosenLabels(given: AskAnswer): unknown[] {
  if (given.kind === "option") return [given.answer];
  if (given.kind === "multi" && given.selected) return given.selected;
  if (given.kind === "custom") return [];
  throw new Error("The answer is of no known kind.");
}

function valueOf(question: Question, label: unknown): string {
  const option: Option | undefined = question.options.find((candidate: Option): boolean => candidate.label === label);
  if (!option) throw new Error("No option has this label.");
  return option.value;
}

/** Throws on anything malformed. */
function asReply(form: Form, result: AskResult): object {
  const answers: object[] = result.answers.map((given: AskAnswer): object => {
    const question: Question = form.questions[given.questionIndex];
    const values: string[] = chosenLabels(given).map((label: unknown): string => valueOf(question, label));
    const text: string | undefined = given.kind === "custom" ? given.answer!.toString() : undefined;
    return { id: question.id, values, text, note: given.notes, answered: true };
  });
  return { answers, note: result.globalNote };
}

function isWellFormed({ version, requestId, flowId, response }: Submission): boolean {
  if (version !== 1 || !requestId || !flowId || !response) return false;
  if (![undefined, "submit", "elaborate"].includes(response.mode)) return false;
  if (response.kind === "cancel") return true;
  return response.kind === "answer" && typeof response.answers === "object" && response.answers !== null;
}

/** Returns why the submission was refused, if it was. */
function submit(submission: Submission): { error: string; message: string } | undefined {
  if (!isWellFormed(submission)) {
    return { error: "invalid_request", message: "Wanted version 1, a requestId, a flowId, and an answer or a cancel." };
  }
  const { flowId = "", response } = submission;
  if (!flows.has(flowId)) return { error: "flow_not_found", message: "No such form is open." };
  const answers: object[] = Object.entries(response?.answers ?? {}).map(([id, given]): object => ({
    id,
    values: given?.values,
    text: given?.customText,
    note: given?.note,
    option_notes: given?.optionNotes,
  }));
  const outcome: string | undefined = response?.mode === "elaborate" ? "elaborate" : undefined;
  const { status, message } = propose(flowId, response?.kind === "answer" ? { answers, outcome } : undefined);
  if (status === 0) return undefined;
  return { error: status === 2 ? "invalid_answer" : "flow_not_found", message };
}

export function listenForSubmissions(pi: ExtensionAPI): void {
  const stop: () => void = pi.events.on(`${GEOQIAO}submit`, (data: unknown): void => {
    const submission: Submission = data ?? {};
    const refusal: object | undefined = submit(submission);
    const { requestId = "", flowId = "" } = submission;
    pi.events.emit(`${GEOQIAO}submit-result`, { version: 1, requestId, flowId, ok: !refusal, ...refusal });
  });
  pi.on("session_shutdown", stop);
}

export function announcePrompt(pi: ExtensionAPI, form: Form): void {
  const questions: object[] = asParams(form).questions.map((question): object => ({
    ...question,
    options: question.options.map(({ preview, ...rest }): object => ({ ...rest, hasPreview: preview !== undefined })),
  }));
  pi.events.emit("rpiv:ask-user:prompt", { questions });
}

/** Says that pi waits for the person. Returns what says that it no longer does. */
export function announceBlocked(pi: ExtensionAPI): () => void {
  pi.events.emit("rpiv:ask-user:blocked", { active: true });
  return (): void => pi.events.emit("rpiv:ask-user:blocked", { active: false });
}

interface Pi9Result {
  status: string;
  answer?: object;
}

/** Emits `ask:answered`, `ask:cancelled` or `ask:unanswered` for a call that has ended. */
export function announceOutcome(pi: ExtensionAPI, { result, dialects }: Ended): void {
  if (result.outcome === "invalid") return;
  const details = dialects.pi9 as Pi9Result;
  pi.events.emit(`ask:${details.status}`, details);
}

/** Returns what is to be told of each revision from /tree. Its event waits until the model has replied to it. */
export function announceRevisions(pi: ExtensionAPI): (toolCallId: string, ended: Ended) => void {
  const revisions: object[] = [];
  pi.on("agent_settled", (): void => {
    for (const revision of revisions.splice(0)) pi.events.emit("ask:reanswered", revision);
  });
  return (toolCallId: string, { dialects }: Ended): void => {
    const { answer = { selections: [] } } = dialects.pi9 as Pi9Result;
    revisions.push({ toolCallId, answer });
  };
}

function withoutEmptyFields(option: Option): object {
  return Object.fromEntries(Object.entries(option).filter(([, value]) => value));
}

/** Says that a form is on screen. Returns what says that it has gone, given its result in geoqiao's shape. */
export function announce(pi: ExtensionAPI, { id, form }: Ready, origin: Origin): (result: unknown) => void {
  const flowId: string = id ?? "unlisted";
  const active: ActiveAsk = {
    params: asParams(form),
    submit(result: AskResult): boolean {
      const reply: object | undefined = result.cancelled === true ? undefined : asReply(form, result);
      return propose(flowId, reply).status === 0;
    },
  };
  const questions: object[] = form.questions.map(({ id, header, prompt, kind, required, options }: Question): object => ({
    id,
    label: header,
    prompt,
    type: kind === "multi" ? "multi" : "single",
    required,
    options: options.map(withoutEmptyFields),
  }));
  slots[ACTIVE_ASK] = active;
  slots[ACTIVE_ASK_OF_RPIV] = active;
  flows.add(flowId);
  pi.events.emit("pi-ask:ask-user:start", { source: "pi-ask" });
  pi.events.emit("herdr:blocked", { active: true, label: form.title ?? "ask_user" });
  const announceUnblocked: () => void = announceBlocked(pi);
  pi.events.emit(`${GEOQIAO}started`, { version: 1, flowId, ...origin, title: form.title ?? undefined, questions, createdAt: Date.now() });
  return (result: unknown): void => {
    clearSlots(active);
    flows.delete(flowId);
    const ending: unknown = result ?? { cancelled: true, mode: "submit", questions: [], answers: {} };
    pi.events.emit(`${GEOQIAO}completed`, { version: 1, flowId, ...origin, result: ending, completedAt: Date.now() });
    announceUnblocked();
    pi.events.emit("herdr:blocked", { active: false });
    pi.events.emit("pi-ask:ask-user:end", { source: "pi-ask" });
  };
}
