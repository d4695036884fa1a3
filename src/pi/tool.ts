/** The tool that the model calls. */
import { type ToolCall, validateToolArguments } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { type Component, Text } from "@earendil-works/pi-tui";
import type { Completed, Asker } from "./ask.ts";
import { announceOutcome } from "./bridge.ts";
import type { Behaviour } from "./dialects.ts";
import type { Schema } from "./protocol.ts";
import { decisionOf, type Decision, decisionIn, FORM_ENTRY, type FormEntry, hasAnswers, joinedText, recordText, renderCall } from "./record.ts";

/** The argument under which the form travels as the model sent it. */
const RAW: string = "asktty_form";

/** The least that passes a schema. */
function stub(schema: Schema): unknown {
  if (schema.type === "array") return Array.from({ length: schema.minItems ?? 0 }, (): unknown => stub(schema.items ?? {}));
  if (schema.type === "object") {
    const object: Record<string, unknown> = {};
    for (const key of schema.required ?? []) object[key] = stub(schema.properties?.[key] ?? {});
    return object;
  }
  if (schema.enum?.length) return schema.enum[0];
  return schema.type === "boolean" ? false : "";
}

export function registerTool(pi: ExtensionAPI, asker: Asker): void {
  const { name, description, snippet, guidance, input_schema } = asker.description.tool;
  const { dialect } = asker.description.pi;
  const behaviour: Behaviour = asker.behaviour;
  const parameters = input_schema as ToolDefinition["parameters"];
  pi.registerTool({
    name,
    label: "Ask the user",
    description,
    promptSnippet: snippet,
    promptGuidelines: guidance,
    parameters,
    exposure: "model-only",
    executionMode: "sequential",

    // pi would refuse or coerce a bent form before our reader saw it, so the form travels beside arguments that pass.
    prepareArguments(args: unknown): object {
      const call = { type: "toolCall", id: "", name, arguments: structuredClone(args) } as ToolCall;
      try {
        return { ...validateToolArguments({ name, description, parameters }, call), [RAW]: JSON.stringify(args) };
      } catch {
        return { ...(stub(input_schema) as object), [RAW]: JSON.stringify(args ?? null) };
      }
    },

    async execute(toolCallId, params, signal, _onUpdate, ctx) {
      const raw: string | undefined = (params as Record<string, string>)[RAW];
      const asked: Completed = await asker.ask(ctx, { form: raw ? JSON.parse(raw) : params, source: "tool", toolCallId, signal });
      const { outcome, summary } = asked.result;
      const shaped: unknown = asked.dialects[dialect];
      announceOutcome(pi, asked);
      if (behaviour.leavesEntry && hasAnswers(asked.result)) {
        pi.appendEntry<FormEntry>(FORM_ENTRY, { title: asked.form?.title ?? undefined, questions: asked.result.answers.length });
      }
      const stopsTurn: boolean = outcome === "cancelled" && behaviour.cancelStopsTurn;
      // Together with `terminate`, this stops the turn without a further message.
      if (stopsTurn) ctx.abort();
      const isReadAsJson: boolean = behaviour.answersInJson && outcome !== "invalid";
      return {
        content: [{ type: "text", text: isReadAsJson ? JSON.stringify(shaped, null, 2) : summary }],
        details: { ...(typeof shaped === "object" ? shaped : {}), asktty: decisionOf(asked) },
        isError: outcome === "invalid" || (outcome === "cancelled" && behaviour.cancelIsError),
        terminate: stopsTurn || outcome === "aborted",
      };
    },

    renderCall: (args, theme): Component => renderCall(name, args, theme),

    renderResult(result, { expanded }, theme): Component {
      const decision: Decision | undefined = decisionIn(result.details);
      const text: string = joinedText(result.content);
      return new Text(decision ? recordText(decision, expanded, theme) : theme.fg("error", text), 0, 0);
    },
  });
}
