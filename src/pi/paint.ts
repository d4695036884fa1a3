/** Spans to lines in the colours of pi's theme. */
import type { Theme, ThemeColor } from "@earendil-works/pi-coding-agent";
import { CURSOR_MARKER } from "@earendil-works/pi-tui";
import type { Span } from "./protocol.ts";

interface RoleStyle {
  colour: ThemeColor;
  attrs?: string[];
}

const ROLES: Record<string, RoleStyle> = {
  muted: { colour: "muted" },
  title: { colour: "accent", attrs: ["bold"] },
  border: { colour: "borderMuted" },
  focus: { colour: "accent", attrs: ["bold"] },
  chosen: { colour: "success" },
  recommended: { colour: "warning" },
  note: { colour: "customMessageLabel" },
  warning: { colour: "warning" },
  error: { colour: "error" },
  key: { colour: "accent" },
  active_tab: { colour: "accent", attrs: ["bold", "reverse"] },
  heading: { colour: "mdHeading", attrs: ["bold"] },
  link: { colour: "mdLink", attrs: ["underline"] },
  quote: { colour: "mdQuote", attrs: ["italic"] },
  inline_code: { colour: "mdCode" },
  "code.keyword": { colour: "syntaxKeyword" },
  "code.string": { colour: "syntaxString" },
  "code.comment": { colour: "syntaxComment" },
  "code.constant": { colour: "syntaxNumber" },
  "code.function": { colour: "syntaxFunction" },
  "code.type": { colour: "syntaxType" },
  "code.inserted": { colour: "toolDiffAdded" },
  "code.deleted": { colour: "toolDiffRemoved" },
};

const ATTRIBUTES: Record<string, number> = { bold: 1, dim: 2, italic: 3, underline: 4, reverse: 7, strike: 9 };

function paintSpan(span: Span, theme: Theme): string {
  const style: RoleStyle | undefined = ROLES[span.role];
  const attributes: string[] = [...(style?.attrs ?? []), ...span.attrs];
  if (span.cursor) attributes.push("reverse");
  const coloured: string = style ? theme.fg(style.colour, span.text) : span.text;
  if (attributes.length === 0) return coloured;
  // The marker puts the hidden hardware cursor where an input method needs it.
  const marker: string = span.cursor ? CURSOR_MARKER : "";
  const codes: number[] = attributes.map((name: string): number => ATTRIBUTES[name]);
  return `${marker}\x1b[${codes.join(";")}m${coloured}\x1b[0m`;
}

export function paint(spans: Span[], theme: Theme): string {
  return spans.map((span: Span): string => paintSpan(span, theme)).join("");
}
