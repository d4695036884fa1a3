/** Turns questions that the assistant asked in prose into a form, with the help of a model. */
import type { Api, AssistantMessage, Message, Model, Tool } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { type Description, runSync } from "./protocol.ts";
import { joinedText } from "./record.ts";

const INSTRUCTIONS: string =
  "Turn the questions that the assistant put to the user into one call of the tool `form`. Keep their wording and order. " +
  'Give options only where the assistant offered some; otherwise use the kind "text". Invent nothing, and answer nothing. ' +
  "If there are no questions, call it with an empty list.";

function textOf(entry: SessionEntry, role: "user" | "assistant"): string {
  if (entry.type !== "message" || entry.message.role !== role) return "";
  const { content } = entry.message as Message;
  return typeof content === "string" ? content : joinedText(content);
}

function chooseModel(ctx: ExtensionContext, wanted: string[]): Model<Api> {
  // The conversation must not go to a model that the person has left out of the session's scope.
  const scoped: Model<Api>[] = ctx.scopedModels.map(({ model }): Model<Api> => model);
  const available: Model<Api>[] = scoped.length > 0 ? scoped : ctx.modelRegistry.getAvailable();
  const named = (name: string): Model<Api>[] => available.filter(({ provider, id }): boolean => `${provider}/${id}` === name);
  const model: Model<Api> | undefined = wanted.flatMap(named)[0] ?? ctx.model;
  if (!model) throw new Error("No model is available for /answer.");
  return model;
}

/** The tool call's arguments, or else JSON in the text, fenced or not. */
function formIn(reply: AssistantMessage): unknown {
  const call = reply.content.find((part) => part.type === "toolCall");
  if (call?.arguments) return call.arguments;
  const text: string = joinedText(reply.content);
  const fenced: string | undefined = /```[^]*```/.exec(text)?.[0];
  return fenced ?? text;
}

export async function extractForm(pi: ExtensionAPI, ctx: ExtensionContext, description: Description, cancelled: AbortSignal): Promise<unknown> {
  const branch: SessionEntry[] = ctx.sessionManager.getBranch();
  const last: number = branch.findLastIndex((entry: SessionEntry): boolean => textOf(entry, "assistant").trim() !== "");
  if (last < 0) throw new Error("There is no assistant message to take questions from.");
  const userTexts: string[] = branch.slice(0, last).map((entry: SessionEntry): string => textOf(entry, "user"));
  const before: string = userTexts.findLast((text: string): boolean => text !== "") ?? "";
  const { answer_models, answer_retries, answer_timeout_ms } = description.pi;
  const model: Model<Api> = chooseModel(ctx, answer_models);
  const tools = [{ name: "form", description: "The questions as a form.", parameters: description.native_schema }] as Tool[];
  let problem: string = "";
  for (let attempt: number = 0; attempt <= answer_retries && !cancelled.aborted; attempt++) {
    let content: string = `<user>\n${before}\n</user>\n<assistant>\n${textOf(branch[last], "assistant")}\n</assistant>`;
    if (problem) content += `\n\nYour last attempt failed:\n${problem}`;
    const limits: AbortSignal[] = [cancelled];
    if (answer_timeout_ms > 0) limits.push(AbortSignal.timeout(answer_timeout_ms));
    const signal: AbortSignal = AbortSignal.any(limits);
    const messages: Message[] = [{ role: "user", content, timestamp: Date.now() }];
    const reply: AssistantMessage = await ctx.modelRegistry.complete(model, { systemPrompt: INSTRUCTIONS, messages, tools }, { signal });
    pi.appendUsage({ kind: "asktty-answer", provider: model.provider, model: model.id, usage: reply.usage });
    if (reply.stopReason === "error" || reply.stopReason === "aborted") {
      problem = signal.aborted ? "The model took too long." : (reply.errorMessage ?? "The model failed.");
      continue;
    }
    const form: unknown = formIn(reply);
    if ((form as { questions?: unknown[] }).questions?.length === 0) throw new Error("The last message asks no questions.");
    const checked = runSync(["check"], JSON.stringify(form));
    if (checked.status === 0) return JSON.parse(checked.stdout);
    problem = checked.error?.message ?? checked.stderr.trim();
  }
  throw new Error(`No form could be made: ${problem}`);
}
