/** The tool that the model calls. */
import { type ToolCall, validateToolArguments } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { type Component, Text } from "@earendil-works/pi-tui";
import type { Asked, Asker } from "./ask.ts";
import type { Schema } from "./protocol.ts";
import { keep, type Kept, keptIn, recordText, renderCall } from "./record.ts";

const RAW: string = "asktty_form";

/** The least that passes a schema. */
function stub(schema: Schema): unknown {
  if (schema.type === "array") return Array.from({ length: schema.minItems ?? 0 }, (): unknown => stub(schema.items ?? {}));
  if (schema.type !== "object") return schema.enum?.[0] ?? (schema.type === "boolean" ? false : "");
  return Object.fromEntries((schema.required ?? []).map((key: string) => [key, stub(schema.properties?.[key] ?? {})]));
}

export function registerTool(pi: ExtensionAPI, asker: Asker): void {
  const { name, description, snippet, guidance, input_schema } = asker.description.tool;
  const { dialect } = asker.description.pi;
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
      const asked: Asked = await asker.ask(ctx, { form: raw ? JSON.parse(raw) : params, source: "tool", toolCallId, signal });
      const { outcome, summary } = asked.result;
      const shaped: unknown = asked.dialects[dialect];
      // Together, these two stop the turn without a further message.
      if (outcome === "cancelled") ctx.abort();
      return {
        content: [{ type: "text", text: dialect === "mazli" && outcome !== "invalid" ? JSON.stringify(shaped, null, 2) : summary }],
        details: { ...(typeof shaped === "object" ? shaped : {}), asktty: keep(asked) },
        isError: outcome === "invalid",
        terminate: outcome === "cancelled" || outcome === "aborted",
      };
    },

    renderCall: (args, theme): Component => renderCall(name, args, theme),

    renderResult(result, { expanded }, theme): Component {
      const kept: Kept | undefined = keptIn(result.details);
      const text: string = result.content.map((part): string => (part.type === "text" ? part.text : "")).join("");
      return new Text(kept ? recordText(kept, expanded, theme) : theme.fg("error", text), 0, 0);
    },
  });
}
