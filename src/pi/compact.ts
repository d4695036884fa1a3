/** What the model reads in place of its call: the decision, with all that is needed to understand it. */
import type { Answer, Form, LineNote, Option, Question, Result } from "./protocol.ts";

function compactOption({ label, value, description, preview }: Option, index: number): object {
  return {
    number: index + 1,
    label,
    value: value === label ? undefined : value,
    description: description ?? undefined,
    preview: preview ?? undefined,
  };
}

/** Whether the answer may speak of options that it doesn't choose, as in "the second one, but shorter". */
function refersToOptions(answer: Answer, result: Result): boolean {
  if (answer.skipped) return false;
  const hasNotes: boolean = Boolean(result.note || answer.note || answer.option_notes.length || answer.line_notes?.length);
  const isNoneOfThese: boolean = answer.answered && answer.selected.length === 0;
  return hasNotes || isNoneOfThese || answer.text !== null;
}

function unlessEmpty(list: object[]): object[] | undefined {
  return list.length > 0 ? list : undefined;
}

function compactAnswer(answer: Answer, question: Question, result: Result): object {
  const chosen: Set<number> = new Set(answer.selected.map(({ index }): number => index));
  const options: object[] = question.options.map(compactOption);
  const notChosen: object[] = options.filter((_option: object, index: number): boolean => !chosen.has(index));
  const optionNotes: object[] = answer.option_notes.map(({ index, note }): object => ({ on: question.options[index].label, note }));
  const lineNotes: object[] = (answer.line_notes ?? []).map(({ index, ...rest }: LineNote): object => ({
    ...rest,
    of: index === null ? undefined : question.options[index].label,
  }));
  return {
    question: answer.prompt,
    kind: question.kind,
    answered: answer.answered,
    selected: options.filter((_option: object, index: number): boolean => chosen.has(index)),
    text: answer.text ?? (answer.redacted ? "(a secret, left out)" : undefined),
    skipped: answer.skipped ? "not asked, since it doesn't apply" : undefined,
    default_kept: answer.defaulted ? "the user did not choose this" : undefined,
    note: answer.note ?? undefined,
    option_notes: unlessEmpty(optionNotes),
    line_notes: unlessEmpty(lineNotes),
    not_chosen: refersToOptions(answer, result) ? unlessEmpty(notChosen) : undefined,
  };
}

/** There is no form if it was invalid, and then there are no answers either. */
export function compactDecision(result: Result, form: Form | undefined): object {
  const questions: Question[] = form?.questions ?? [];
  return {
    type: "ask_response",
    title: form?.title ?? undefined,
    context: form?.intro ?? undefined,
    answers: result.answers.map((answer: Answer, at: number): object => compactAnswer(answer, questions[at], result)),
    note: result.note ?? undefined,
  };
}
