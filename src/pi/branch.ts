/** Our calls on the session's current branch, with what became of each. */
import type { ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { type Kept, keptIn } from "./record.ts";

/** A message with an answer that came after its call had ended. */
export const LATE_ANSWER: string = "asktty-answer";
/** An entry that says a call is not to be reopened by itself again. */
export const DISMISSED: string = "asktty-dismissed";

export interface Late {
  toolCallId: string;
  asktty: Kept;
}

export interface Call {
  id: string;
  form: unknown;
  /** The newest result, or late answer. */
  kept?: Kept;
  hasResult: boolean;
  /** The person has dismissed it, or has gone on with the conversation. */
  isBehindUs: boolean;
}

/** The call that an entry answers, if it is a tool result or a late answer. */
export function answeredBy(entry: SessionEntry | undefined): { id: string; kept: Kept | undefined } | undefined {
  if (entry?.type === "message" && entry.message.role === "toolResult") {
    return { id: entry.message.toolCallId, kept: keptIn(entry.message.details) };
  }
  if (entry?.type !== "custom_message" || entry.customType !== LATE_ANSWER) return undefined;
  return { id: (entry.details as Late).toolCallId, kept: keptIn(entry.details) };
}

export function callsOnBranch(ctx: ExtensionContext, toolName: string): Call[] {
  const calls: Map<string, Call> = new Map();
  for (const entry of ctx.sessionManager.getBranch()) {
    const answered = answeredBy(entry);
    const call: Call | undefined = calls.get(answered?.id ?? "");
    if (call) {
      Object.assign(call, { kept: answered?.kept, hasResult: true });
    } else if (entry.type === "custom" && entry.customType === DISMISSED) {
      Object.assign(calls.get(entry.data as string) ?? {}, { isBehindUs: true });
    } else if (entry.type === "message" && entry.message.role === "user") {
      calls.forEach((earlier: Call): void => void (earlier.isBehindUs = true));
    } else if (entry.type === "message" && entry.message.role === "assistant") {
      // A message that was cut short may hold half a call, which was never asked.
      const isWhole: boolean = !["aborted", "error"].includes(entry.message.stopReason);
      for (const part of isWhole ? entry.message.content : []) {
        if (part.type !== "toolCall" || part.name !== toolName) continue;
        calls.set(part.id, { id: part.id, form: part.arguments, hasResult: false, isBehindUs: false });
      }
    }
  }
  return [...calls.values()];
}
