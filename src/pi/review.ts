/** The tool request_review, and /ask-review for the working tree's changes. */
import type { ExtensionAPI, ExtensionContext, SessionEntry, Theme, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { type Component, Text } from "@earendil-works/pi-tui";
import type { Asker, Completed } from "./ask.ts";
import { type AskCall, callsOnBranch, DISMISSED } from "./branch.ts";
import type { Review, ReviewResult } from "./protocol.ts";
import { brief, ENDINGS, hasAnswers, joinedText, safe } from "./record.ts";

/** Only what the tool declares, so that the model can't ask for more. */
function reviewOf(args: unknown): Review {
  const { text, path, title, name } = (args ?? {}) as Review;
  return { text, path, title, name };
}

function verdictText({ outcome, note, line_notes, edits, summary }: ReviewResult, expanded: boolean, theme: Theme): string {
  if (outcome in ENDINGS) return theme.fg("warning", ENDINGS[outcome]);
  if (expanded) return safe(summary);
  const lines: string[] = [outcome === "approved" ? theme.fg("success", "✓ Approved") : theme.fg("warning", "✗ Changes requested")];
  const notes: string[] = note ? [brief(note)] : [];
  for (const { path, from, note: words } of line_notes) {
    const place: string = path ? [path, from].filter(Boolean).join(":") : `line ${from}`;
    notes.push(`${brief(place)}: ${brief(words)}`);
  }
  if (edits) notes.push("Edited");
  return [...lines, ...notes.map((text: string): string => theme.fg("muted", `  ✎ ${text}`))].join("\n");
}

function registerReviewTool(pi: ExtensionAPI, asker: Asker): void {
  const { name, description, snippet, input_schema } = asker.description.review_tool;
  pi.registerTool({
    name,
    label: "Request a review",
    description,
    promptSnippet: snippet,
    parameters: input_schema as ToolDefinition["parameters"],
    exposure: "model-only",
    executionMode: "sequential",

    async execute(toolCallId, params, signal, _onUpdate, ctx) {
      const { result, review }: Completed = await asker.ask(ctx, { review: reviewOf(params), source: "tool", toolCallId, signal });
      const stopsTurn: boolean = result.outcome === "cancelled" && asker.behaviour.cancelStopsTurn;
      if (stopsTurn) ctx.abort();
      return {
        content: [{ type: "text", text: result.summary }],
        details: review,
        isError: result.outcome === "invalid",
        terminate: stopsTurn || result.outcome === "aborted",
      };
    },

    renderCall(args, theme): Component {
      const { title, path } = reviewOf(args);
      const caption: unknown = title || path;
      return new Text(`${theme.fg("toolTitle", theme.bold(name))} ${typeof caption === "string" ? brief(caption) : ""}`, 0, 0);
    },

    renderResult(result, { expanded }, theme): Component {
      const review = result.details as ReviewResult | undefined;
      if (!review?.outcome || review.outcome === "invalid") return new Text(theme.fg("error", safe(joinedText(result.content))), 0, 0);
      return new Text(verdictText(review, expanded, theme), 0, 0);
    },
  });
}

function tellModel(pi: ExtensionAPI, ctx: ExtensionContext, text: string): void {
  pi.sendUserMessage(text, ctx.isIdle() ? undefined : { deliverAs: "followUp" });
}

async function reviewChanges(pi: ExtensionAPI, asker: Asker, ctx: ExtensionContext, revision: string): Promise<void> {
  const review: Review = { git: revision, name: `changes of session ${ctx.sessionManager.getSessionId()}`, until_approved: true };
  const { result, review: ended }: Completed = await asker.ask(ctx, { review, source: "ask-review" });
  if (hasAnswers(result)) tellModel(pi, ctx, `A review of the working tree's changes. ${result.summary}`);
  else if (ended?.issues) throw new Error(`asktty: ${ended.issues[0].message}`);
}

/** A killed pi leaves a call without a result, and one that was hung up an aborted one. */
function interruptedCall(ctx: ExtensionContext, toolName: string): AskCall | undefined {
  const abortsCall = (entry: SessionEntry, id: string): boolean =>
    entry.type === "message" &&
    entry.message.role === "toolResult" &&
    entry.message.toolCallId === id &&
    (entry.message.details as ReviewResult | undefined)?.outcome === "aborted";
  const call: AskCall | undefined = callsOnBranch(ctx, toolName).at(-1);
  if (!call || call.isBehindUs) return undefined;
  const wasAborted: boolean = ctx.sessionManager.getBranch().some((entry: SessionEntry): boolean => abortsCall(entry, call.id));
  return !call.hasResult || wasAborted ? call : undefined;
}

async function resume(pi: ExtensionAPI, asker: Asker, ctx: ExtensionContext, call: AskCall): Promise<void> {
  const { result }: Completed = await asker.ask(ctx, { review: reviewOf(call.form), source: "ask:resume", toolCallId: call.id });
  if (hasAnswers(result)) tellModel(pi, ctx, `The review that was interrupted has ended. ${result.summary}`);
  else if (result.outcome !== "aborted") pi.appendEntry(DISMISSED, call.id);
}

export function registerReviews(pi: ExtensionAPI, asker: Asker): void {
  registerReviewTool(pi, asker);

  pi.registerCommand("ask-review", {
    description: "Review the working tree's changes, and send your notes",
    handler: (args: string, ctx: ExtensionContext): Promise<void> =>
      reviewChanges(pi, asker, ctx, args.trim()).catch((error: Error): void => ctx.ui.notify(safe(error.message), "warning")),
  });

  pi.on("session_start", (event, ctx): void => {
    if (ctx.mode !== "tui" || event.reason === "reload") return;
    const call: AskCall | undefined = interruptedCall(ctx, asker.description.review_tool.name);
    if (!call) return;
    // Not awaited, since pi draws no transcript until an event's handlers are done.
    resume(pi, asker, ctx, call)
      .catch((error: Error): void => ctx.ui.notify(error.message, "error"))
      // Once the session has been replaced, its context throws, and there is nobody left to tell.
      .catch((): void => {});
  });
}
