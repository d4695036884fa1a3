/** A draft's round trip through the editor that pi is configured with. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TUI } from "@earendil-works/pi-tui";

export type Edited = { text: string } | { error: string };

export async function editOutside(tui: TUI, configured: string | undefined, text: string): Promise<Edited> {
  const editor: string = configured?.trim() || process.env.VISUAL || process.env.EDITOR || "nano";
  let folder: string | undefined;
  tui.stop();
  try {
    folder = mkdtempSync(join(tmpdir(), "asktty-"));
    const path: string = join(folder, "answer.md");
    writeFileSync(path, text === "" ? "" : `${text}\n`);
    const child = spawn("/bin/sh", ["-c", `${editor} "$1"`, "sh", path], { stdio: "inherit" });
    const [status] = await once(child, "exit");
    return status === 0 ? { text: readFileSync(path, "utf8") } : { error: `exit status ${status}` };
  } catch (error) {
    return { error: String(error) };
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
    tui.start();
    tui.requestRender(true);
  }
}
