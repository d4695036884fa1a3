/** /answer, /answer:again, /ask:replay and /ask-settings. */
import { BorderedLoader, type ExtensionAPI, type ExtensionContext, type SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Asker, Request } from "./ask.ts";
import { type AskCall, callsOnBranch, lastResult, type Reopened, REOPENED } from "./branch.ts";
import { extractForm } from "./extract.ts";
import { hasAnswers } from "./record.ts";

/** An entry that holds a form made by /answer. */
const EXTRACTED: string = "asktty-form";

function lastExtracted(ctx: ExtensionContext): { id: string; form: unknown } {
  const isExtracted = (entry: SessionEntry): boolean => entry.type === "custom" && entry.customType === EXTRACTED;
  const entry: SessionEntry | undefined = ctx.sessionManager.getBranch().findLast(isExtracted);
  if (entry?.type !== "custom") throw new Error("There is no /answer form on this branch.");
  return { id: entry.id, form: entry.data };
}

export function registerCommands(pi: ExtensionAPI, asker: Asker): void {
  function command(name: string, description: string, run: (ctx: ExtensionContext) => Promise<void>): void {
    const handler = (_args: string, ctx: ExtensionContext): Promise<void> =>
      run(ctx).catch((error: Error): void => ctx.ui.notify(error.message, "warning"));
    pi.registerCommand(name, { description, handler });
  }

  /** Opens the form of a call or an entry as the person last left it. */
  async function askAndSend(ctx: ExtensionContext, id: string, request: Request): Promise<void> {
    const { result } = await asker.ask(ctx, { ...request, revise: lastResult(ctx, id) });
    // The session may be over.
    if (result.outcome === "aborted") return;
    pi.appendEntry<Reopened>(REOPENED, { id, result });
    if (hasAnswers(result)) pi.sendUserMessage(result.summary, ctx.isIdle() ? undefined : { deliverAs: "followUp" });
    else if (result.outcome === "invalid") throw new Error(result.summary);
  }

  /** Undefined if the person cancels the wait. */
  async function extract(ctx: ExtensionContext): Promise<unknown> {
    if (ctx.mode !== "tui") return extractForm(pi, ctx, asker.description, new AbortController().signal);
    const outcome = await ctx.ui.custom<{ form?: unknown; error?: unknown }>((tui, theme, _keybindings, done): BorderedLoader => {
      const loader: BorderedLoader = new BorderedLoader(tui, theme, "Looking for questions");
      loader.onAbort = (): void => done({});
      extractForm(pi, ctx, asker.description, loader.signal).then(
        (form: unknown): void => done({ form }),
        (error: unknown): void => done({ error }),
      );
      return loader;
    });
    if (outcome.error) throw outcome.error;
    return outcome.form;
  }

  command("answer", "Answer the last message's questions in a form", async (ctx): Promise<void> => {
    const form: unknown = await extract(ctx);
    if (!form) return;
    pi.appendEntry(EXTRACTED, form);
    await askAndSend(ctx, lastExtracted(ctx).id, { form, source: "answer" });
  });

  command("answer:again", "Reopen this branch's last /answer form", async (ctx): Promise<void> => {
    const { id, form } = lastExtracted(ctx);
    await askAndSend(ctx, id, { form, source: "answer:again" });
  });

  command("ask:replay", "Reopen this branch's last form from the model", async (ctx): Promise<void> => {
    const calls: AskCall[] = callsOnBranch(ctx, asker.description.tool.name);
    const call: AskCall | undefined = calls.findLast(({ decision }: AskCall): boolean => decision?.result.outcome !== "invalid");
    if (!call) throw new Error("The model has asked no form on this branch.");
    await askAndSend(ctx, call.id, { form: call.form, source: "ask:replay", toolCallId: call.id });
  });

  command("ask-settings", "Open asktty's settings", async (ctx): Promise<void> => {
    if (ctx.mode !== "tui") throw new Error("The settings screen needs pi's terminal; `asktty config path` names the file.");
    await asker.openSettings(ctx);
  });
}
