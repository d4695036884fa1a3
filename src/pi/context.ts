/** Shows the model its answered calls as decisions, so that it can't take an alternative for one. */
import type { ContextEvent } from "@earendil-works/pi-coding-agent";
import { type CallAnswer, type LateAnswer, LATE_ANSWER } from "./branch.ts";
import { type Decision, decisionIn } from "./record.ts";

type Message = ContextEvent["messages"][number];

function callIds(message: Message): string[] {
  if (message.role !== "assistant") return [];
  return message.content.filter((part) => part.type === "toolCall").map((call): string => call.id);
}

function answerIn(message: Message): CallAnswer | undefined {
  if (message.role === "toolResult") return { id: message.toolCallId, decision: decisionIn(message.details) };
  if (message.role !== "custom" || message.customType !== LATE_ANSWER) return undefined;
  return { id: (message.details as LateAnswer).toolCallId, decision: decisionIn(message.details) };
}

/** The stored session is not touched. A call among others, or with an id that isn't unique, is left alone. */
export function compactAnswered(messages: Message[]): Message[] {
  const replaced: Map<Message, Message[]> = new Map();
  const allIds: string[] = messages.flatMap(callIds);
  for (const call of messages) {
    const [id, ...siblings] = callIds(call);
    if (call.role !== "assistant" || !id || siblings.length > 0) continue;
    const isUnique: boolean = allIds.indexOf(id) === allIds.lastIndexOf(id);
    if (!isUnique) continue;
    const answers: Message[] = messages.filter((message: Message): boolean => answerIn(message)?.id === id);
    const newest: Message | undefined = answers.at(-1);
    const decision: Decision | undefined = newest && answerIn(newest)?.decision;
    // To discuss a blank or to elaborate, the model needs its options.
    if (!newest || decision?.result.outcome !== "submitted") continue;
    const prose = call.content.filter((part): boolean => part.type === "text" && part.text.trim() !== "");
    replaced.set(call, prose.length > 0 ? [{ ...call, content: prose, stopReason: "stop" }] : []);
    for (const answer of answers) replaced.set(answer, []);
    const content: string = `You asked the user, and this is their final answer. Don't ask it again.\n${JSON.stringify(decision.compact)}`;
    replaced.set(newest, [{ role: "custom", customType: "ask_response", content, display: false, timestamp: newest.timestamp }]);
  }
  return messages.flatMap((message: Message): Message[] => replaced.get(message) ?? [message]);
}
