/** asktty for pi. Reading, checking, dialog logic and drawing are in the binary; this only connects it. */
import { fileURLToPath } from "node:url";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { Asker } from "./ask.ts";
import { listenForSubmissions } from "./bridge.ts";
import { registerCommands } from "./commands.ts";
import { compactAnswered } from "./context.ts";
import { followHistory } from "./history.ts";
import { registerLanguages } from "./languages.ts";
import { describe, type Description } from "./protocol.ts";
import { registerReviews } from "./review.ts";
import { registerTool } from "./tool.ts";

function deactivateTool(pi: ExtensionAPI, name: string): void {
  pi.setActiveTools(pi.getActiveTools().filter((active: string): boolean => active !== name));
}

export default function asktty(pi: ExtensionAPI): void {
  const asker: Asker = new Asker(pi, describe(process.cwd(), false));
  registerTool(pi, asker);

  pi.on("session_start", (_event, ctx): void => {
    // Only now is it known where pi works, and whether it trusts that project's files.
    const before: Description = asker.description;
    const now: Description = describe(ctx.cwd, ctx.isProjectTrusted());
    asker.description = now;
    if (JSON.stringify(now) !== JSON.stringify(before)) registerTool(pi, asker);
    if (before.tool.name !== now.tool.name) deactivateTool(pi, before.tool.name);
    if (asker.behaviour.offersLanguages) registerLanguages(pi, now);
    if (ctx.hasUI) {
      for (const warning of now.warnings) ctx.ui.notify(`asktty: ${warning}`, "warning");
    } else {
      deactivateTool(pi, now.tool.name);
      deactivateTool(pi, now.review_tool.name);
    }
  });
  pi.on("context", (event) => (asker.description.pi.rewrite ? { messages: compactAnswered(event.messages) } : undefined));
  pi.on("resources_discover", () => ({ skillPaths: [fileURLToPath(new URL("skills", import.meta.url))] }));

  followHistory(pi, asker);
  registerCommands(pi, asker);
  registerReviews(pi, asker);
  listenForSubmissions(pi);
}
