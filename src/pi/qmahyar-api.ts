/** For code that imported from @qmahyar/pi-ask: its schema and its check of a form, done by the binary. */
import { type Form, type Option, type Question, runSync, type Schema } from "./protocol.ts";

export interface NormalizedOption {
  value: string;
  label: string;
  description?: string;
  details?: string;
}

export interface NormalizedChoiceQuestion {
  type: "choice";
  id: string;
  header: string;
  prompt: string;
  options: NormalizedOption[];
  multi: boolean;
  recommendedIndexes: number[];
}

export interface NormalizedTextQuestion {
  type: "text";
  id: string;
  header: string;
  prompt: string;
  recommendation?: string;
  placeholder?: string;
}

export type NormalizedQuestion = NormalizedChoiceQuestion | NormalizedTextQuestion;

export interface NormalizedQuestionnaire {
  title?: string;
  intro?: string;
  questions: NormalizedQuestion[];
}

export class AskUserValidationError extends Error {
  override name: string = "AskUserValidationError";
}

/** What a command prints under this dialect. */
function run(args: string[], input: string): unknown {
  const ran = runSync([...args, "--dialect", "qmahyar"], input);
  if (ran.error) throw ran.error;
  if (ran.status !== 0) throw new AskUserValidationError(ran.stderr.replaceAll(/^asktty: /gm, "").trim());
  return JSON.parse(ran.stdout);
}

/** Plain JSON Schema. */
export const AskUserParamsSchema: Schema = (run(["schema"], "") as { input_schema: Schema }).input_schema;

function normalizeOption({ value, label, description, preview }: Option): NormalizedOption {
  return { value, label, description: description ?? undefined, details: preview ?? undefined };
}

function normalizeQuestion(question: Question): NormalizedQuestion {
  const { id, header, prompt, kind, options } = question;
  const defaults: string[] = [question.default ?? []].flat();
  if (kind === "text") {
    return { type: "text", id, header, prompt, recommendation: defaults[0], placeholder: question.placeholder ?? undefined };
  }
  const values: string[] = options.map(({ value }: Option): string => value);
  const recommendedIndexes: number[] = defaults.map((value: string): number => values.indexOf(value));
  return { type: "choice", id, header, prompt, options: options.map(normalizeOption), multi: kind === "multi", recommendedIndexes };
}

/** Throws an `AskUserValidationError` for a form that breaks that tool's limits. */
export function normalizeQuestionnaire(params: unknown): NormalizedQuestionnaire {
  const form = run(["check", "--strict"], JSON.stringify(params ?? null)) as Form;
  return { title: form.title ?? undefined, intro: form.intro ?? undefined, questions: form.questions.map(normalizeQuestion) };
}
