/** How the tools that we replace act in pi. What differs in their settings is in the binary. */
import type { Keybinding } from "@earendil-works/pi-tui";

export interface Behaviour {
  /** Otherwise the model is told of a cancel, and goes on. */
  cancelStopsTurn: boolean;
  cancelIsError: boolean;
  /** Over RPC. Otherwise a dismissed step skips its question. */
  dismissCancels: boolean;
  spaceConfirms: boolean;
  /** The bindings of pi whose keys confirm in a list. */
  confirmBindings: Keybinding[];
  /** The model gets the tool's result as JSON, in place of our summary. */
  answersInJson: boolean;
  /** The terminal's title says that pi waits. */
  marksTitle: boolean;
  /** An answered form leaves an `ask_user` entry in the session. */
  leavesEntry: boolean;
  offersLanguages: boolean;
}

const NATIVE: Behaviour = {
  cancelStopsTurn: true,
  cancelIsError: false,
  dismissCancels: false,
  spaceConfirms: false,
  confirmBindings: ["tui.select.confirm"],
  answersInJson: false,
  marksTitle: false,
  leavesEntry: false,
  offersLanguages: false,
};

const DIFFERENCES: Record<string, Partial<Behaviour>> = {
  geoqiao: { cancelStopsTurn: false },
  mazli: { answersInJson: true },
  pi9: { cancelStopsTurn: false, dismissCancels: true, spaceConfirms: true },
  qmahyar: { cancelIsError: true, marksTitle: true, leavesEntry: true },
  rpiv: {
    cancelStopsTurn: false,
    dismissCancels: true,
    confirmBindings: ["tui.select.confirm", "tui.input.submit"],
    offersLanguages: true,
  },
};

export function behaviourOf(dialect: string): Behaviour {
  return { ...NATIVE, ...DIFFERENCES[dialect] };
}
