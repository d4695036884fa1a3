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
/** Where the fork of rpiv keeps the waiting form. It is put there too, for bridges that look for it. */
export const ACTIVE_ASK_OF_RPIV: unique symbol = Symbol.for("@pi-atelier/rpiv-ask-user/activeAsk");
export const slots = globalThis as { [ACTIVE_ASK]?: ActiveAsk; [ACTIVE_ASK_OF_RPIV]?: ActiveAsk };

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
