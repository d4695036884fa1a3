/** The inline component: it shows the child's frames, and passes keys on. */
import type { Theme } from "@earendil-works/pi-coding-agent";
import {
  type Component,
  type EditorComponent,
  getKeybindings,
  type Keybinding,
  type KeyId,
  matchesKey,
  truncateToWidth,
  type TUI,
  type TuiMouseEvent,
  type TuiMouseEventResult,
} from "@earendil-works/pi-tui";
import type { Behaviour } from "./dialects.ts";
import { editOutside } from "./outside-editor.ts";
import { paint } from "./paint.ts";
import type { Embed, Frame, EmbedMessage, Span } from "./protocol.ts";

/** The rows that stock pi keeps under an inline component. */
const STOCK_DOCK_ROWS: number = 3;
/** With a custom editor open, these still go to the dialog. */
const DIALOG_KEYS: KeyId[] = ["ctrl+c", "ctrl+]", "ctrl+o", "ctrl+g", "tab", "shift+tab", "shift+up", "shift+down"];

/** A form leaves the end of the transcript in sight, where the screen can spare it. A review brings its own context. */
export type Room = "below transcript" | "all";

/** The rows that the dialog may take. */
export function rowsFor(room: Room, screenRows: number, dockRows: number = STOCK_DOCK_ROWS): number {
  const free: number = Math.max(1, screenRows - dockRows - 1);
  if (room === "all") return free;
  return Math.min(free, Math.max(14, Math.floor(free * 0.75)));
}

/** pi's selection and newline keys, as our settings. */
export function keysOfPi({ confirmBindings, spaceConfirms }: Behaviour): object {
  const keys = (binding: Keybinding, ...more: string[]): string[] => {
    const bound: KeyId[] = getKeybindings().getKeys(binding);
    return [...bound.filter((key: KeyId): boolean => key !== "ctrl+c"), ...more];
  };
  const paging: object = { page_up: keys("tui.select.pageUp"), page_down: keys("tui.select.pageDown") };
  const taken: string[] = Object.values(paging).flat();
  const ifFree = (key: string): string[] => (taken.includes(key) ? [] : [key]);
  const moves: object = {
    up: keys("tui.select.up", "k", ...ifFree("ctrl+p")),
    down: keys("tui.select.down", "j", ...ifFree("ctrl+n")),
    ...paging,
  };
  const confirm: string[] = [...new Set(confirmBindings.flatMap((binding: Keybinding): string[] => keys(binding)))];
  return {
    global: { suspend: "off" },
    main: { ...moves, confirm, cancel: keys("tui.select.cancel") },
    list: spaceConfirms ? { confirm: [...confirm, "space"], toggle: "off" } : {},
    editor: { accept: keys("tui.input.submit", "ctrl+r"), newline: keys("tui.input.newLine", "ctrl+j", "alt+enter") },
  };
}

function isDialogKey(data: string): boolean {
  return DIALOG_KEYS.some((key: KeyId): boolean => matchesKey(data, key));
}

/** The protocol's name for an event, if the dialog has a use for it. */
function mouseKind(event: TuiMouseEvent): string | undefined {
  if (event.type === "click" && event.button === "left") return "click";
  if (event.type !== "wheel") return undefined;
  return (event.wheelDelta ?? 0) < 0 ? "wheel_up" : "wheel_down";
}

export interface Editors {
  externalEditor: string | undefined;
  makeEditor: (() => EditorComponent) | undefined;
}

export class Dialog implements Component {
  focused: boolean = false;
  private frame: Frame | undefined;
  private size: string = "";
  private highSurrogate: string = "";
  private isInOutsideEditor: boolean = false;
  private field: { question: number; editor: EditorComponent } | undefined;
  private readonly embed: Embed;
  private readonly tui: TUI;
  private readonly theme: () => Theme;
  private readonly editors: Editors;
  private readonly room: Room;

  constructor(embed: Embed, tui: TUI, theme: () => Theme, editors: Editors, room: Room) {
    this.embed = embed;
    this.tui = tui;
    this.theme = theme;
    this.editors = editors;
    this.room = room;
    embed.listen((line: EmbedMessage): void => this.receive(line));
  }

  /** Collapsed, the paging keys scroll the transcript. */
  get capturesViewportInput(): boolean {
    return !this.frame?.collapsed;
  }

  private receive(line: EmbedMessage): void {
    if (line.type === "frame") {
      this.frame = line;
      this.followField(line.field);
      // pi has just painted the stale frame for this key, so a request would wait out its throttle.
      if (!this.isInOutsideEditor) this.tui.renderNow();
    } else if (line.type === "repaint") {
      this.tui.requestRender(true);
    } else if (line.type === "edit") {
      void this.editOutside(line.text);
    }
  }

  private async editOutside(text: string): Promise<void> {
    this.isInOutsideEditor = true;
    const edited: object = await editOutside(this.tui, this.editors.externalEditor, text);
    this.isInOutsideEditor = false;
    this.field = undefined;
    if ("error" in edited) this.followField(this.frame?.field ?? null);
    this.embed.send({ type: "edited", ...edited });
  }

  private followField(field: Frame["field"]): void {
    if (field?.question === this.field?.question) return;
    this.field = undefined;
    if (!field || !this.editors.makeEditor) return;
    const editor: EditorComponent = this.editors.makeEditor();
    this.field = { question: field.question, editor };
    editor.setText(field.text);
    // An editor's text ends with a line break, and the child takes one off.
    const report = (text: string, accept: boolean): void => this.embed.send({ type: "edited", text: `${text}\n`, accept });
    editor.onChange = (text: string): void => report(editor.getExpandedText?.() ?? text, false);
    editor.onSubmit = (text: string): void => {
      editor.setText(text);
      report(text, true);
    };
    Object.assign(editor, { focused: true, onEscape: (): void => this.embed.send({ type: "keys", data: "\x1b" }) });
  }

  handleInput(input: string): void {
    // A typed emoji comes as two calls, one surrogate each.
    const data: string = this.highSurrogate + input;
    if (/^[\ud800-\udbff]$/.test(data)) {
      this.highSurrogate = data;
      return;
    }
    this.highSurrogate = "";
    if (this.field && !isDialogKey(data)) this.field.editor.handleInput(data);
    else this.embed.send({ type: "keys", data });
  }

  handleMouse(event: TuiMouseEvent): TuiMouseEventResult | undefined {
    if (!this.frame?.mouse || this.frame.collapsed) return undefined;
    const kind: string | undefined = mouseKind(event);
    if (!kind) return undefined;
    this.embed.send({ type: "mouse", kind, col: event.x, row: event.y });
    return { handled: true };
  }

  /** The rows of pi's widgets and footer. Its layout isn't documented, so anything unexpected gives the stock figure. */
  private dockRows(width: number): number {
    const holds = (parent: Component): boolean =>
      parent === this || ((parent as { children?: Component[] }).children?.some(holds) ?? false);
    const dock: Component[] = this.tui.children.slice(1);
    if (!dock.some(holds)) return STOCK_DOCK_ROWS;
    let rows: number = 0;
    for (const part of dock) {
      if (!holds(part)) rows += part.render(width).length;
    }
    return rows;
  }

  render(width: number): string[] {
    const rows: number = rowsFor(this.room, this.tui.terminal.rows, this.dockRows(width));
    if (this.size !== `${width}x${rows}`) {
      this.size = `${width}x${rows}`;
      this.embed.send({ type: "size", cols: width, rows });
    }
    const theme: Theme = this.theme();
    const lines: string[] = (this.frame?.lines ?? []).map((spans: Span[]): string => paint(spans, theme));
    if (this.field && this.frame?.field) {
      const own: readonly string[] = this.field.editor.render(width);
      const { row, rows: replaced } = this.frame.field;
      // The blank rows under the field make room for the editor's frame.
      const blanks: number = lines.slice(row + replaced).findIndex((line: string): boolean => line !== "");
      lines.splice(row, Math.min(own.length, replaced + Math.max(0, blanks)), ...own);
    }
    // One column or row too many crashes pi or wipes the scrollback, and after a shrink the frame is stale.
    return lines.slice(-rows).map((line: string): string => truncateToWidth(line, width, ""));
  }

  invalidate(): void {}
}
