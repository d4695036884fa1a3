/** Asks one form at a time, by whatever means pi's mode has. */
import { basename } from "node:path";
import { type ExtensionAPI, type ExtensionContext, getSelectListTheme } from "@earendil-works/pi-coding-agent";
import type { EditorComponent } from "@earendil-works/pi-tui";
import { announce, announceBlocked, announcePrompt, type Origin } from "./bridge.ts";
import { type Behaviour, behaviourOf } from "./dialects.ts";
import { Dialog, keysOfPi, type Room, rowsFor } from "./dialog.ts";
import { languageOfRpiv } from "./languages.ts";
import { type Description, Embed, type Ended, type Form, type Ready, type Result, type Review } from "./protocol.ts";
import { askInSteps } from "./steps.ts";

export interface Request extends Origin {
  /** As the model sent it. */
  form?: unknown;
  /** In place of a form. */
  review?: Review;
  /** How it ended the last time. It opens with those answers, or drafts. */
  revise?: Result;
  signal?: AbortSignal;
}

export interface Completed extends Ended {
  /** Undefined if the form was invalid. */
  form: Form | undefined;
}

/** The title that pi gives the terminal. */
function titleOfPi(pi: ExtensionAPI, ctx: ExtensionContext): string {
  const parts: (string | undefined)[] = ["π", pi.getSessionName(), basename(ctx.cwd)];
  return parts.filter(Boolean).join(" - ").replace(/\p{Cc}/gu, " ");
}

export class Asker {
  description: Description;
  private readonly pi: ExtensionAPI;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly shutdown: AbortController = new AbortController();

  constructor(pi: ExtensionAPI, description: Description) {
    this.pi = pi;
    this.description = description;
    pi.on("session_shutdown", (): void => this.shutdown.abort());
  }

  get behaviour(): Behaviour {
    return behaviourOf(this.description.pi.dialect);
  }

  ask(ctx: ExtensionContext, request: Request): Promise<Completed> {
    return this.inTurn((): Promise<Completed> => this.askNow(ctx, request));
  }

  openSettings(ctx: ExtensionContext): Promise<void> {
    return this.inTurn(async (): Promise<void> => {
      const embed: Embed = this.start(ctx, { mode: "settings" }, "below transcript");
      const ready: Ready | undefined = await embed.ready;
      if (ready) await this.show(ctx, embed, ready, "below transcript");
      await embed.ended;
    });
  }

  private inTurn<T>(job: () => Promise<T>): Promise<T> {
    const done: Promise<T> = this.queue.then(job);
    // The job's own caller gets its error; the next job only waits for its turn.
    this.queue = done.catch((): void => {});
    return done;
  }

  private start(ctx: ExtensionContext, open: object, room: Room): Embed {
    const pi: object = { trusts_project: ctx.isProjectTrusted(), language: languageOfRpiv() };
    const inPi: object = { asker: "pi", dialect: this.description.pi.dialect, pi };
    if (ctx.mode !== "tui") return new Embed({ mode: "steps", dismiss_cancels: this.behaviour.dismissCancels, ...inPi, ...open }, ctx.cwd);
    const cols: number = process.stdout.columns ?? 80;
    const rows: number = rowsFor(room, process.stdout.rows ?? 24);
    return new Embed({ cols, rows, settings: { keys: keysOfPi(this.behaviour) }, ...inPi, ...open }, ctx.cwd);
  }

  private async askNow(ctx: ExtensionContext, { form, review, revise, signal, ...origin }: Request): Promise<Completed> {
    const { custom_editor } = this.description.pi;
    const fields: boolean = custom_editor && ctx.mode === "tui" && ctx.ui.getEditorComponent() !== undefined;
    const room: Room = review ? "all" : "below transcript";
    // pi writes results to its session file, where no secret belongs.
    const embed: Embed = this.start(ctx, { form, review, revise, also: ["geoqiao", "pi9"], redact: true, fields }, room);
    const withdrawn: AbortSignal = signal ? AbortSignal.any([this.shutdown.signal, signal]) : this.shutdown.signal;
    const abort = (): void => embed.send({ type: "abort" });
    if (withdrawn.aborted) abort();
    withdrawn.addEventListener("abort", abort);
    embed.whenOver((): void => withdrawn.removeEventListener("abort", abort));
    const ready: Ready | undefined = await Promise.race([embed.ready, embed.ended.then((): undefined => undefined)]);
    if (!ready) return { ...(await embed.ended), form: undefined };
    announcePrompt(this.pi, ready.form);
    if (ctx.mode !== "tui") {
      const announceUnblocked: () => void = announceBlocked(this.pi);
      askInSteps(embed, ctx.ui);
      return { ...(await embed.ended.finally(announceUnblocked)), form: ready.form };
    }
    if (this.behaviour.marksTitle) this.markTitle(ctx, embed);
    const announceEnd: (result: unknown) => void = announce(this.pi, ready, origin);
    let ended: Ended | undefined;
    try {
      await this.show(ctx, embed, ready, room);
      // pi may close the component by itself, as when the session changes.
      abort();
      ended = await embed.ended;
      return { ...ended, form: ready.form };
    } finally {
      abort();
      announceEnd(ended?.dialects.geoqiao);
    }
  }

  private markTitle(ctx: ExtensionContext, embed: Embed): void {
    // `ctx` throws once its session is over, which may be before the form is.
    const { ui } = ctx;
    const title: string = titleOfPi(this.pi, ctx);
    ui.setTitle(`● Waiting for you: ${title}`);
    embed.whenOver((): void => ui.setTitle(title));
  }

  private show(ctx: ExtensionContext, embed: Embed, ready: Ready, room: Room): Promise<void> {
    const factory = ctx.ui.getEditorComponent();
    const externalEditor: string | undefined = this.pi.getSettings().externalEditor;
    return ctx.ui.custom<void>(
      (tui, theme, keybindings, done): Dialog => {
        const editorTheme = { borderColor: (text: string): string => theme.fg("borderMuted", text), selectList: getSelectListTheme() };
        const makeEditor = factory && ((): EditorComponent => factory(tui, editorTheme, keybindings));
        tui.terminal.write(ready.notify);
        embed.whenOver(done);
        return new Dialog(embed, tui, () => theme, { externalEditor, makeEditor }, room);
      },
      { blocked: { kind: "question", message: ready.form.title ?? "ask_user" } },
    );
  }
}
