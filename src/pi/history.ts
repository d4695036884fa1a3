/** Going back to a call: after a crash, and from /tree. */
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Component, Text } from "@earendil-works/pi-tui";
import type { Completed, Asker } from "./ask.ts";
import { answeredBy, type AskCall, type CallAnswer, callsOnBranch, DISMISSED, type LateAnswer, LATE_ANSWER, type Reopened, REOPENED } from "./branch.ts";
import { announceRevisions } from "./bridge.ts";
import type { Result } from "./protocol.ts";
import { hasAnswers, decisionOf, type Decision, decisionIn, FORM_ENTRY, type FormEntry, formEntryText, recordText } from "./record.ts";

export function followHistory(pi: ExtensionAPI, asker: Asker): void {
  const calls = (ctx: ExtensionContext): AskCall[] => callsOnBranch(ctx, asker.description.tool.name);
  const announceRevision = announceRevisions(pi);

  /** Not awaited, since pi draws no transcript until an event's handlers are done. */
  function reopen(ctx: ExtensionContext, call: AskCall, revise: Result | undefined): void {
    const report = (asked: Completed): void => {
      if (hasAnswers(asked.result)) {
        const details: LateAnswer = { toolCallId: call.id, asktty: decisionOf(asked) };
        if (revise) announceRevision(call.id, asked);
        pi.sendMessage({ customType: LATE_ANSWER, content: asked.result.summary, display: true, details }, { triggerTurn: true });
      } else if (asked.result.outcome !== "aborted") {
        pi.appendEntry<Reopened>(REOPENED, { id: call.id, result: asked.result });
        if (!revise) pi.appendEntry(DISMISSED, call.id);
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
    const isUnanswered = (call: AskCall): boolean => !call.isBehindUs && (!call.hasResult || call.decision?.result.outcome === "aborted");
    const call: AskCall | undefined = calls(ctx).findLast(isUnanswered);
    if (call) reopen(ctx, call, undefined);
  });

  let pickedEntryId: string | undefined;
  pi.on("session_before_tree", (event): void => {
    pickedEntryId = event.preparation.targetId;
  });
  pi.on("session_tree", (event, ctx): void => {
    if (ctx.mode !== "tui" || event.fromExtension || !pickedEntryId) return;
    const answer: CallAnswer | undefined = answeredBy(ctx.sessionManager.getEntry(pickedEntryId));
    if (!answer?.decision) return;
    const { result } = answer.decision;
    const call: AskCall | undefined = calls(ctx).find(({ id }: AskCall): boolean => id === answer.id);
    if (!call || result.outcome === "invalid") return;
    // pi puts the text of a picked message in its editor, once this handler is done.
    setTimeout((): void => {
      if (ctx.ui.getEditorText() === result.summary) ctx.ui.setEditorText("");
      reopen(ctx, call, result);
    });
  });

  const labelled: Set<string> = new Set();
  pi.on("turn_end", (_event, ctx): void => {
    for (const entry of ctx.sessionManager.getBranch().slice(-50)) {
      const decision: Decision | undefined = answeredBy(entry)?.decision;
      if (!decision || !hasAnswers(decision.result)) continue;
      if (labelled.has(entry.id) || ctx.sessionManager.getLabel(entry.id)) continue;
      labelled.add(entry.id);
      pi.setLabel(entry.id, "decision");
    }
  });

  pi.registerMessageRenderer(LATE_ANSWER, (message, { expanded }, theme): Component | undefined => {
    const decision: Decision | undefined = decisionIn(message.details);
    return decision && new Text(recordText(decision, expanded, theme), 1, 0);
  });
  pi.registerEntryRenderer<FormEntry>(FORM_ENTRY, ({ data }, _options, theme): Component | undefined => {
    return data && new Text(formEntryText(data, theme), 1, 0);
  });
}
