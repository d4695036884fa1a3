/** A form for RPC and ACP clients, which have only a menu and a line of input. */
import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import type { Embed, EmbedMessage, MenuItem, Step } from "./protocol.ts";

const LONGEST_PREVIEW: number = 600;

function flattened(item: MenuItem): string {
  let text: string = item.label;
  if (item.description) text += ` - ${item.description}`;
  if (item.preview) text += `\n${item.preview.slice(0, LONGEST_PREVIEW)}`;
  return text;
}

/** The entry to reply with; null when the step is dismissed. */
async function askStep(ui: ExtensionUIContext, step: Step, signal: AbortSignal): Promise<string | null> {
  const title: string = step.remark ? `${step.remark}\n\n${step.title}` : step.title;
  const numbered = (item: MenuItem): string => `${item.entry}) ${flattened(item)}`;
  if (step.wants_text) return (await ui.input(title, step.instruction, { signal })) ?? null;
  if (step.multi) {
    const items: MenuItem[] = [...step.options, ...step.commands, ...step.typed_commands];
    return (await ui.input([title, ...items.map(numbered), step.instruction].join("\n"), "1,3", { signal })) ?? null;
  }
  const items: MenuItem[] = [...step.options, ...step.commands];
  const labels: string[] = [...step.options.map(numbered), ...step.commands.map(flattened)];
  const picked: string | undefined = await ui.select(title, labels, { signal });
  if (picked === undefined) return null;
  // pi doesn't check a client's reply. One that isn't on the menu is refused, and the step is asked again.
  return items[labels.indexOf(picked)]?.entry ?? `"${picked}"`;
}

export function askInSteps(embed: Embed, ui: ExtensionUIContext): void {
  const over: AbortController = new AbortController();
  embed.whenOver((): void => over.abort());
  embed.listen((line: EmbedMessage): void => {
    if (line.type !== "step") return;
    askStep(ui, line.step, over.signal).then(
      (text: string | null): void => embed.send({ type: "reply", text }),
      (): void => embed.send({ type: "abort" }),
    );
  });
}
