/** Going back to a call: after a crash, and from /tree. */
import type { ExtensionAPI, ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { type Component, Text } from "@earendil-works/pi-tui";
import type { Asked, Asker } from "./ask.ts";
import { answeredBy, type Call, callsOnBranch, DISMISSED, type Late, LATE_ANSWER } from "./branch.ts";
import type { Result } from "./protocol.ts";
import { hasAnswers, keep, type Kept, keptIn, recordText } from "./record.ts";

export function followHistory(pi: ExtensionAPI, asker: Asker): void {
  const calls = (ctx: ExtensionContext): Call[] => callsOnBranch(ctx, asker.description.tool.name);

  /** Not awaited, since pi draws no transcript until an event's handlers are done. */
  function reopen(ctx: ExtensionContext, call: Call, revise: Result | undefined): void {
    const report = (asked: Asked): void => {
      if (hasAnswers(asked.result)) {
        const details: Late = { toolCallId: call.id, asktty: keep(asked) };
        pi.sendMessage({ customType: LATE_ANSWER, content: asked.result.summary, display: true, details }, { triggerTurn: true });
      } else if (!revise && asked.result.outcome !== "aborted") {
        pi.appendEntry(DISMISSED, call.id);
      }
    };
    asker
      .ask(ctx, { form: call.form, revise, source: revise ? "ask:replay" : "ask:resume", toolCallId: call.id })
      .then(report)
      .catch((error: Error): void => ctx.ui.notify(error.message, "error"))
      // Once the session has been replaced, its context throws, and there is nobody left to tell.
      .catch((): void => {});
  }

  pi.on("session_start", (event, ctx): void => {
    if (ctx.mode !== "tui" || event.reason === "reload") return;
    // A killed pi leaves a call without a result, and one that was hung up an aborted one.
    const isUnanswered = (call: Call): boolean => !call.isBehindUs && (!call.hasResult || call.kept?.result.outcome === "aborted");
    const call: Call | undefined = calls(ctx).findLast(isUnanswered);
    if (call) reopen(ctx, call, undefined);
  });

  let picked: string = "";
  pi.on("session_before_tree", (event): void => void (picked = event.preparation.targetId));
  pi.on("session_tree", (event, ctx): void => {
    const entry: SessionEntry | undefined = ctx.sessionManager.getEntry(picked);
    const answered = answeredBy(entry);
    const call: Call | undefined = calls(ctx).find(({ id }: Call): boolean => id === answered?.id);
    if (ctx.mode !== "tui" || event.fromExtension || !call || !answered?.kept || answered.kept.result.outcome === "invalid") return;
    const { result } = answered.kept;
    // pi puts the text of a picked message in its editor, once this handler is done.
    setTimeout((): void => {
      if (ctx.ui.getEditorText() === result.summary) ctx.ui.setEditorText("");
      reopen(ctx, call, result);
    });
  });

  const labelled: Set<string> = new Set();
  pi.on("turn_end", (_event, ctx): void => {
    for (const entry of ctx.sessionManager.getBranch().slice(-50)) {
      const kept: Kept | undefined = answeredBy(entry)?.kept;
      if (!kept || !hasAnswers(kept.result) || labelled.has(entry.id) || ctx.sessionManager.getLabel(entry.id)) continue;
      labelled.add(entry.id);
      pi.setLabel(entry.id, "decision");
    }
  });

  pi.registerMessageRenderer(LATE_ANSWER, (message, { expanded }, theme): Component | undefined => {
    const kept: Kept | undefined = keptIn(message.details);
    return kept && new Text(recordText(kept, expanded, theme), 1, 0);
  });
}
