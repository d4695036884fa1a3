/** Spans to lines in the colours of pi's theme. */
import type { Theme, ThemeColor } from "@earendil-works/pi-coding-agent";
import { CURSOR_MARKER } from "@earendil-works/pi-tui";
import type { Span } from "./protocol.ts";

const ROLES: Record<string, [ThemeColor, ...string[]]> = {
  muted: ["muted"],
  title: ["accent", "bold"],
  border: ["borderMuted"],
  focus: ["accent", "bold"],
  chosen: ["success"],
  recommended: ["warning"],
  note: ["customMessageLabel"],
  warning: ["warning"],
  error: ["error"],
  key: ["accent"],
  active_tab: ["accent", "bold", "reverse"],
  heading: ["mdHeading", "bold"],
  link: ["mdLink", "underline"],
  quote: ["mdQuote", "italic"],
  inline_code: ["mdCode"],
  "code.keyword": ["syntaxKeyword"],
  "code.string": ["syntaxString"],
  "code.comment": ["syntaxComment"],
  "code.constant": ["syntaxNumber"],
  "code.function": ["syntaxFunction"],
  "code.type": ["syntaxType"],
  "code.inserted": ["toolDiffAdded"],
  "code.deleted": ["toolDiffRemoved"],
};

const ATTRIBUTES: Record<string, number> = { bold: 1, dim: 2, italic: 3, underline: 4, reverse: 7, strike: 9 };

function paintSpan(span: Span, theme: Theme): string {
  const [colour, ...own] = ROLES[span.role] ?? [undefined];
  const attributes: string[] = [...own, ...span.attrs, ...(span.cursor ? ["reverse"] : [])];
  const coloured: string = colour ? theme.fg(colour, span.text) : span.text;
  if (attributes.length === 0) return coloured;
  // The marker puts the hidden hardware cursor where an input method needs it.
  const marker: string = span.cursor ? CURSOR_MARKER : "";
  return `${marker}\x1b[${attributes.map((name: string): number => ATTRIBUTES[name]).join(";")}m${coloured}\x1b[0m`;
}

export function paint(spans: Span[], theme: Theme): string {
  return spans.map((span: Span): string => paintSpan(span, theme)).join("");
}
