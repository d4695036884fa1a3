/** asktty for pi. Reading, checking, dialog logic and drawing are in the binary; this only connects it. */
import { fileURLToPath } from "node:url";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { Asker } from "./ask.ts";
import { listenForSubmissions } from "./bridge.ts";
import { registerCommands } from "./commands.ts";
import { compactAnswered } from "./context.ts";
import { followHistory } from "./history.ts";
import { describe, type Description } from "./protocol.ts";
import { registerTool } from "./tool.ts";

export default function asktty(pi: ExtensionAPI): void {
  const asker: Asker = new Asker(pi, describe(process.cwd(), false));
  registerTool(pi, asker);

  pi.on("session_start", (_event, ctx): void => {
    // Only now is it known where pi works, and whether it trusts that project's files.
    const [before, now]: Description[] = [asker.description, describe(ctx.cwd, ctx.isProjectTrusted())];
    asker.description = now;
    if (JSON.stringify(now) !== JSON.stringify(before)) registerTool(pi, asker);
    const hidden: string[] = [before.tool.name, now.tool.name].filter((name: string): boolean => !ctx.hasUI || name !== now.tool.name);
    if (hidden.length > 0) pi.setActiveTools(pi.getActiveTools().filter((name: string): boolean => !hidden.includes(name)));
    if (ctx.hasUI) now.warnings.forEach((warning: string): void => ctx.ui.notify(`asktty: ${warning}`, "warning"));
  });
  pi.on("context", (event) => ({ messages: compactAnswered(event.messages) }));
  pi.on("resources_discover", () => ({ skillPaths: [fileURLToPath(new URL("skills", import.meta.url))] }));

  followHistory(pi, asker);
  registerCommands(pi, asker);
  listenForSubmissions(pi);
}
