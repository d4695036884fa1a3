/** For other extensions: see and answer the form that is on screen. Every copy of this module sees the same form. */

export interface AskParams {
  questions: {
    question: string;
    header: string;
    multiSelect: boolean;
    options: { label: string; description: string; preview?: string }[];
  }[];
}

export interface AskAnswer {
  questionIndex: number;
  question?: string;
  kind: "option" | "custom" | "multi";
  answer: string | null;
  selected?: string[];
  notes?: string;
}

export interface AskResult {
  answers: AskAnswer[];
  cancelled: boolean;
  globalNote?: string;
}

export interface ActiveAsk {
  params: AskParams;
  submit(result: AskResult): boolean;
}

export const ACTIVE_ASK: unique symbol = Symbol.for("asktty/activeAsk");
export const slots = globalThis as { [ACTIVE_ASK]?: ActiveAsk };

export function hasActiveAsk(): boolean {
  return slots[ACTIVE_ASK] !== undefined;
}

export function getActiveAskParams(): AskParams | null {
  return structuredClone(slots[ACTIVE_ASK]?.params ?? null);
}

/** True if the answer was taken. False, with nothing changed, if no form waits or the answer doesn't fit it. */
export function submitAskUserAnswer(result: AskResult): boolean {
  try {
    return slots[ACTIVE_ASK]?.submit(result) ?? false;
  } catch {
    return false;
  }
}
