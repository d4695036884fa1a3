/** Our calls on the session's current branch, with what became of each. */
import type { ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Result } from "./protocol.ts";
import { type Decision, decisionIn } from "./record.ts";

/** A message with an answer that came after its call had ended. */
export const LATE_ANSWER: string = "asktty-answer";
/** An entry that says a call is not to be reopened by itself again. */
export const DISMISSED: string = "asktty-dismissed";

/** An entry that says how a form ended that was opened outside its call. */
export const REOPENED: string = "asktty-reopened";

export interface Reopened {
  /** The id of the call, or of the entry that holds a form made by /answer. */
  id: string;
  result: Result;
}

export interface LateAnswer {
  toolCallId: string;
  asktty: Decision;
}

export interface AskCall {
  id: string;
  form: unknown;
  /** The newest result, or late answer. */
  decision?: Decision;
  hasResult: boolean;
  /** The person has dismissed it, or has gone on with the conversation. */
  isBehindUs: boolean;
}

export interface CallAnswer {
  /** The call's id. */
  id: string;
  decision: Decision | undefined;
}

/** The call that an entry answers, if it is a tool result or a late answer. */
export function answeredBy(entry: SessionEntry | undefined): CallAnswer | undefined {
  if (entry?.type === "message" && entry.message.role === "toolResult") {
    return { id: entry.message.toolCallId, decision: decisionIn(entry.message.details) };
  }
  if (entry?.type !== "custom_message" || entry.customType !== LATE_ANSWER) return undefined;
  return { id: (entry.details as LateAnswer).toolCallId, decision: decisionIn(entry.details) };
}

/** How a form last ended on this branch, wherever it was opened. */
export function lastResult(ctx: ExtensionContext, id: string): Result | undefined {
  for (const entry of ctx.sessionManager.getBranch().toReversed()) {
    const answer: CallAnswer | undefined = answeredBy(entry);
    if (answer?.id === id) return answer.decision?.result;
    if (entry.type !== "custom" || entry.customType !== REOPENED) continue;
    const reopened = entry.data as Reopened;
    if (reopened.id === id) return reopened.result;
  }
  return undefined;
}

export function callsOnBranch(ctx: ExtensionContext, toolName: string): AskCall[] {
  const calls: Map<string, AskCall> = new Map();
  for (const entry of ctx.sessionManager.getBranch()) {
    const answer: CallAnswer | undefined = answeredBy(entry);
    if (answer) {
      const call: AskCall | undefined = calls.get(answer.id);
      if (!call) continue;
      call.decision = answer.decision;
      call.hasResult = true;
    } else if (entry.type === "custom" && entry.customType === DISMISSED) {
      const call: AskCall | undefined = calls.get(entry.data as string);
      if (call) call.isBehindUs = true;
    } else if (entry.type === "message" && entry.message.role === "user") {
      for (const earlier of calls.values()) earlier.isBehindUs = true;
    } else if (entry.type === "message" && entry.message.role === "assistant") {
      // A message that was cut short may hold half a call, which was never asked.
      if (["aborted", "error"].includes(entry.message.stopReason)) continue;
      for (const part of entry.message.content) {
        if (part.type !== "toolCall" || part.name !== toolName) continue;
        calls.set(part.id, { id: part.id, form: part.arguments, hasResult: false, isBehindUs: false });
      }
    }
  }
  return [...calls.values()];
}
