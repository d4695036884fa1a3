/** What is kept of an asked form in pi's session, and how it reads in the transcript. */
import type { Theme } from "@earendil-works/pi-coding-agent";
import { type Component, Text } from "@earendil-works/pi-tui";
import type { Completed } from "./ask.ts";
import { compactDecision } from "./compact.ts";
import type { Answer, LineNote, Question, Result } from "./protocol.ts";

export interface Decision {
  result: Result;
  /** A name for each answer. */
  names: string[];
  /** For each answer, the labels of the options that its notes are on. Missing from an earlier release's decisions. */
  labels?: Record<number, string>[];
  /** For the model's context. */
  compact: object;
}

export function hasAnswers(result: Result): boolean {
  return ["submitted", "needs_discussion", "elaborate"].includes(result.outcome);
}

/** A question that came without a header has been given a number, which says less than its prompt. */
function nameOf({ header, prompt }: Question, at: number): string {
  return header === `Q${at + 1}` ? prompt : header;
}

function notedLabels(answer: Answer, question: Question): Record<number, string> {
  const labels: Record<number, string> = {};
  for (const { index } of [...answer.option_notes, ...(answer.line_notes ?? [])]) {
    if (index !== null) labels[index] = question.options[index].label;
  }
  return labels;
}

export function decisionOf({ result, form }: Completed): Decision {
  const questions: Question[] = form?.questions ?? [];
  return {
    result,
    names: questions.map(nameOf),
    labels: result.answers.map((answer: Answer, at: number): Record<number, string> => notedLabels(answer, questions[at])),
    compact: compactDecision(result, form),
  };
}

export function decisionIn(details: unknown): Decision | undefined {
  return (details as { asktty?: Decision } | undefined)?.asktty;
}

/** The text parts of a message, as one text. */
export function joinedText(parts: { type: string; text?: string }[]): string {
  const texts = parts.filter((part): boolean => part.type === "text");
  return texts.map((part): string => part.text ?? "").join("");
}

/** Text from a form stays text. */
export function safe(text: string): string {
  return text.replace(/(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ");
}

export function brief(text: string, most: number = 70): string {
  const letters: string[] = [...safe(text.slice(0, 1000)).replace(/\s+/g, " ").trim()];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : letters.join("");
}

/** The arguments are raw: any shape, and perhaps only partly streamed. */
export function renderCall(name: string, args: unknown, theme: Theme): Component {
  const form = (args ?? {}) as { title?: unknown; question?: unknown; questions?: unknown };
  const questions = (Array.isArray(form.questions) ? form.questions : [form]) as ({ prompt?: unknown; question?: unknown } | null)[];
  const caption: unknown = form.title ?? questions[0]?.prompt ?? questions[0]?.question;
  const count: string = questions.length > 1 ? theme.fg("muted", ` (${questions.length} questions)`) : "";
  const title: string = theme.fg("toolTitle", theme.bold(name));
  const subject: string = typeof caption === "string" ? brief(caption) : "";
  return new Text(`${title} ${subject}${count}`, 0, 0);
}

export const ENDINGS: Record<string, string> = {
  elaborate: "Asked to elaborate",
  cancelled: "Cancelled",
  timed_out: "Timed out",
  aborted: "Interrupted",
};

function markOf(answer: Answer, theme: Theme): string {
  if (answer.defaulted) return theme.fg("muted", "~");
  return answer.answered ? theme.fg("success", "✓") : theme.fg("warning", "?");
}

function wordsOf(answer: Answer): string {
  const words: string[] = answer.selected.map(({ label }): string => label);
  if (answer.text) words.push(answer.text);
  else if (answer.redacted) words.push("••••••••");
  return words.join(", ");
}

/** Adds a colon, unless the name ends in one or is a question. */
function withColon(name: string): string {
  return name.replace(/([^?:])$/, "$1:");
}

/** Where a line note sits, and the start of what it quotes. */
function placeOf({ in: passage, index, from, to, quote }: LineNote, labelOf: (index: number) => string): string {
  const name: string = index === null ? passage : labelOf(index);
  const lines: string = from === to ? `line ${from}` : `lines ${from}-${to}`;
  return `${name}, ${lines}, "${brief(quote, 30)}"`;
}

export function recordText({ result, names, labels }: Decision, expanded: boolean, theme: Theme): string {
  const shown = (text: string): string => (expanded ? safe(text).replaceAll("\n", "\n    ") : brief(text));
  const note = (text: string): string => theme.fg("muted", `  ✎ ${shown(text)}`);
  const lines: string[] = [];
  for (const [at, answer] of result.answers.entries()) {
    if (answer.skipped) continue;
    const name: string = expanded ? `${shown(answer.prompt)}\n   ` : withColon(brief(names[at], 40));
    const words: string = wordsOf(answer);
    const blank: string = answer.answered ? "none of these" : "not answered";
    const given: string = words ? shown(words) : theme.fg("muted", blank);
    const remark: string = answer.defaulted ? theme.fg("muted", " (the default)") : "";
    const labelOf = (index: number): string => brief(labels?.[at][index] ?? `option ${index + 1}`, 40);
    const noteOn = (place: string, text: string): string => theme.fg("muted", `  ✎ ${place}: ${shown(text)}`);
    lines.push(`${markOf(answer, theme)} ${theme.fg("muted", name)} ${given}${remark}`);
    if (answer.note) lines.push(note(answer.note));
    for (const onOption of answer.option_notes) lines.push(noteOn(labelOf(onOption.index), onOption.note));
    for (const onLines of answer.line_notes ?? []) lines.push(noteOn(placeOf(onLines, labelOf), onLines.note));
  }
  if (result.note) lines.push(note(result.note));
  if (result.outcome in ENDINGS) lines.push(theme.fg("warning", ENDINGS[result.outcome]));
  return lines.length > 0 ? lines.join("\n") : theme.fg("error", shown(result.summary));
}

/** The entry that @qmahyar/pi-ask leaves for each answered form. */
export const FORM_ENTRY: string = "ask_user";

export interface FormEntry {
  title?: string;
  questions: number;
}

export function formEntryText({ title, questions }: FormEntry, theme: Theme): string {
  const count: string = questions === 1 ? "1 question" : `${questions} questions`;
  return theme.fg("muted", `[${FORM_ENTRY}] ${title ? `${brief(title)}, ` : ""}${count}`);
}
