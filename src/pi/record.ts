/** What is kept of an asked form in pi's session, and how it reads in the transcript. */
import type { Theme } from "@earendil-works/pi-coding-agent";
import { type Component, Text } from "@earendil-works/pi-tui";
import type { Asked } from "./ask.ts";
import type { Answer, Question, Result } from "./protocol.ts";

export interface Kept {
  result: Result;
  /** A name for each answer. */
  names: string[];
  /** The decision without what wasn't chosen, for the model's context. */
  compact: object;
}

export function hasAnswers(result: Result): boolean {
  return ["submitted", "needs_discussion", "elaborate"].includes(result.outcome);
}

export function keep({ result, form }: Asked): Kept {
  const questions: Question[] = form?.questions ?? [];
  const answers: object[] = result.answers.map((answer: Answer, at: number): object => ({
    question: answer.prompt,
    answered: answer.answered,
    selected: answer.selected.map(({ index, label, value }): object => ({
      label,
      value: value === label ? undefined : value,
      description: questions[at].options[index].description ?? undefined,
    })),
    text: answer.text ?? (answer.redacted ? "(a secret, left out)" : undefined),
    default_kept: answer.defaulted ? "the user did not choose this" : undefined,
    note: answer.note ?? undefined,
    option_notes: answer.option_notes.length > 0 ? answer.option_notes.map(({ value, note }): object => ({ on: value, note })) : undefined,
  }));
  return {
    result,
    names: questions.map(({ header, prompt }: Question, at: number): string => (header === `Q${at + 1}` ? prompt : header)),
    compact: { type: "ask_response", context: form?.intro ?? undefined, answers, note: result.note ?? undefined },
  };
}

export function keptIn(details: unknown): Kept | undefined {
  return (details as { asktty?: Kept } | undefined)?.asktty;
}

/** Text from a form stays text. */
function safe(text: string): string {
  return text.replace(/(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ");
}

function brief(text: string, most: number = 70): string {
  const letters: string[] = [...safe(text.slice(0, 1000)).replace(/\s+/g, " ").trim()];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : letters.join("");
}

/** The arguments are raw: any shape, and perhaps only partly streamed. */
export function renderCall(name: string, args: unknown, theme: Theme): Component {
  const form = (args ?? {}) as { title?: unknown; question?: unknown; questions?: unknown };
  const questions = (Array.isArray(form.questions) ? form.questions : [form]) as ({ prompt?: unknown; question?: unknown } | null)[];
  const caption: unknown = form.title ?? questions[0]?.prompt ?? questions[0]?.question;
  const count: string = questions.length > 1 ? theme.fg("muted", ` (${questions.length} questions)`) : "";
  return new Text(`${theme.fg("toolTitle", theme.bold(name))} ${typeof caption === "string" ? brief(caption) : ""}${count}`, 0, 0);
}

const ENDINGS: Record<string, string> = {
  elaborate: "Asked to elaborate",
  cancelled: "Cancelled",
  timed_out: "Timed out",
  aborted: "Interrupted",
};

export function recordText({ result, names }: Kept, expanded: boolean, theme: Theme): string {
  const shown = (text: string): string => (expanded ? safe(text).replaceAll("\n", "\n    ") : brief(text));
  const note = (text: string): string => theme.fg("muted", `  ✎ ${shown(text)}`);
  const lines: string[] = result.answers.flatMap((answer: Answer, at: number): string[] => {
    const typed: string[] = answer.text ? [answer.text] : answer.redacted ? ["••••••••"] : [];
    const words: string = [...answer.selected.map(({ label }): string => label), ...typed].join(", ");
    const said: string = words ? shown(words) : theme.fg("muted", answer.answered ? "none of these" : "not answered");
    const decided: string = answer.answered ? theme.fg("success", "✓") : theme.fg("warning", "?");
    const mark: string = answer.defaulted ? theme.fg("muted", "~") : decided;
    const name: string = expanded ? `${shown(answer.prompt)}\n   ` : brief(names[at], 40).replace(/([^?:])$/, "$1:");
    const notes: string[] = [...(answer.note ? [answer.note] : []), ...answer.option_notes.map((on): string => `${on.value}: ${on.note}`)];
    return [`${mark} ${theme.fg("muted", name)} ${said}`, ...notes.map(note)];
  });
  if (result.note) lines.push(note(result.note));
  if (result.outcome in ENDINGS) lines.push(theme.fg("warning", ENDINGS[result.outcome]));
  return lines.length > 0 ? lines.join("\n") : theme.fg("error", shown(result.summary));
}
