/** A form for RPC and ACP clients, which have only a menu and a line of input. */
import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import type { Embed, Line, Offer, Step } from "./protocol.ts";

const LONGEST_PREVIEW: number = 600;

function flattened(offer: Offer): string {
  const preview: string | undefined = offer.preview?.slice(0, LONGEST_PREVIEW);
  return [offer.description ? `${offer.label} - ${offer.description}` : offer.label, preview].filter(Boolean).join("\n");
}

/** The entry to reply with; null when the step is dismissed. */
async function askStep(ui: ExtensionUIContext, step: Step, signal: AbortSignal): Promise<string | null> {
  const title: string = [step.remark, step.title].filter(Boolean).join("\n\n");
  const numbered = (offer: Offer): string => `${offer.entry}) ${flattened(offer)}`;
  if (step.wants_text) return (await ui.input(title, step.instruction, { signal })) ?? null;
  if (step.multi) {
    const offers: Offer[] = [...step.options, ...step.commands, ...step.typed_commands];
    return (await ui.input([title, ...offers.map(numbered), step.instruction].join("\n"), "1,3", { signal })) ?? null;
  }
  const offers: Offer[] = [...step.options, ...step.commands];
  const labels: string[] = [...step.options.map(numbered), ...step.commands.map(flattened)];
  const picked: string | undefined = await ui.select(title, labels, { signal });
  // pi doesn't check a client's reply. One that isn't on the menu is refused, and the step is asked again.
  return picked === undefined ? null : (offers[labels.indexOf(picked)]?.entry ?? `"${picked}"`);
}

export function askInSteps(embed: Embed, ui: ExtensionUIContext): void {
  const over: AbortController = new AbortController();
  embed.whenOver((): void => over.abort());
  embed.listen((line: Line): void => {
    if (line.type !== "step") return;
    askStep(ui, line.step, over.signal).then(
      (text: string | null): void => embed.send({ type: "reply", text }),
      (): void => embed.send({ type: "abort" }),
    );
  });
}
