/** /languages, which people who come from rpiv know from its companion, rpiv-i18n. */
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Description, saveLanguage } from "./protocol.ts";

const RPIV_I18N: unique symbol = Symbol.for("rpiv-i18n");

/** The language that rpiv-i18n has settled on, if it is installed. That includes its `--locale`. */
export function languageOfRpiv(): string | undefined {
  return (globalThis as { [RPIV_I18N]?: { locale?: string } })[RPIV_I18N]?.locale;
}

function nameOf(tag: string): string {
  if (tag === "auto") return "As the system (auto)";
  return `${new Intl.DisplayNames([tag], { type: "language" }).of(tag)} (${tag})`;
}

async function pickLanguage(ctx: ExtensionContext, { languages }: Description): Promise<void> {
  const tags: string[] = [...languages, "auto"];
  const names: string[] = tags.map(nameOf);
  const picked: string | undefined = await ctx.ui.select("The language of questions", names);
  if (picked === undefined || !names.includes(picked)) return;
  const problem: string | undefined = saveLanguage(tags[names.indexOf(picked)], ctx.cwd);
  if (problem) ctx.ui.notify(`asktty: ${problem}`, "error");
  else ctx.ui.notify(`Language: ${picked}`, "info");
}

/** Where rpiv-i18n is still installed, the command stays its own. */
export function registerLanguages(pi: ExtensionAPI, description: Description): void {
  if (pi.getCommands().some(({ name }): boolean => name === "languages")) return;
  pi.registerCommand("languages", {
    description: "Choose the language of the question dialog",
    handler: (_args: string, ctx: ExtensionContext): Promise<void> => pickLanguage(ctx, description),
  });
}
