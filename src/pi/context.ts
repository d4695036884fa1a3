/** Shows the model its answered calls as decisions alone, so that it can't take an alternative for one. */
import type { ContextEvent } from "@earendil-works/pi-coding-agent";
import { type Late, LATE_ANSWER } from "./branch.ts";
import { type Kept, keptIn } from "./record.ts";

type Message = ContextEvent["messages"][number];

function callIds(message: Message): string[] {
  return message.role === "assistant" ? message.content.flatMap((part): string[] => (part.type === "toolCall" ? [part.id] : [])) : [];
}

function answer(message: Message): { id: string; kept: Kept | undefined } | undefined {
  if (message.role === "toolResult") return { id: message.toolCallId, kept: keptIn(message.details) };
  if (message.role !== "custom" || message.customType !== LATE_ANSWER) return undefined;
  return { id: (message.details as Late).toolCallId, kept: keptIn(message.details) };
}

/** The stored session is not touched. A call among others, or with an id that isn't unique, is left alone. */
export function compactAnswered(messages: Message[]): Message[] {
  const replaced: Map<Message, Message[]> = new Map();
  const allIds: string[] = messages.flatMap(callIds);
  for (const call of messages) {
    const [id, ...siblings] = callIds(call);
    if (call.role !== "assistant" || !id || siblings.length > 0 || allIds.indexOf(id) !== allIds.lastIndexOf(id)) continue;
    const answers: Message[] = messages.filter((message: Message): boolean => answer(message)?.id === id);
    const newest: Message | undefined = answers.at(-1);
    const kept: Kept | undefined = newest && answer(newest)?.kept;
    // To discuss a blank or to elaborate, the model needs its options.
    if (!newest || kept?.result.outcome !== "submitted") continue;
    const said = call.content.filter((part): boolean => part.type === "text" && part.text.trim() !== "");
    replaced.set(call, said.length > 0 ? [{ ...call, content: said, stopReason: "stop" }] : []);
    answers.forEach((message: Message): void => void replaced.set(message, []));
    const content: string = `You asked the user, and this is their final answer. Don't ask it again.\n${JSON.stringify(kept.compact)}`;
    replaced.set(newest, [{ role: "custom", customType: "ask_response", content, display: false, timestamp: newest.timestamp }]);
  }
  return messages.flatMap((message: Message): Message[] => replaced.get(message) ?? [message]);
}
