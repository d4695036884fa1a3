// Another extension: it logs our events to events.jsonl, and does to each form what NEIGHBOUR says.
import { appendFileSync } from "node:fs";
import { CustomEditor } from "@earendil-works/pi-coding-agent";

const log = (name, data) => appendFileSync("events.jsonl", `${JSON.stringify({ name, data })}\n`);
const NAMES = "herdr:blocked pi-ask:ask-user:start pi-ask:ask-user:end rpiv:ask-user:prompt rpiv:ask-user:blocked".split(" ");
const PI9 = ["answered", "cancelled", "unanswered", "reanswered"].map((name) => `ask:${name}`);
const GEOQIAO = ["started", "completed", "submit-result"].map((name) => `@geoqiao/pi-ask:${name}`);

class ShoutingEditor extends CustomEditor {
  handleInput(data) {
    super.handleInput(/^[a-z]$/.test(data) ? data.toUpperCase() : data);
  }
}

async function useLibrary() {
  const library = await import(`${process.env.PI_CODING_AGENT_DIR}/extensions/asktty/qmahyar-api.ts`);
  const options = [{ value: "a", label: "A", details: "More" }, { value: "b", label: "B" }];
  const question = { type: "choice", id: "x", header: "X", prompt: "Which?", options, recommendation: "b" };
  log("library", library.AskUserParamsSchema.required);
  log("library", library.normalizeQuestionnaire({ questions: [question] }));
  try {
    library.normalizeQuestionnaire({ questions: [{ ...question, options: options.slice(1) }] });
  } catch (error) {
    log("library", [error instanceof library.AskUserValidationError, error.message]);
  }
}

export default async function (pi) {
  const api = await import(`${process.env.PI_CODING_AGENT_DIR}/extensions/asktty/api.ts`);
  const acts = process.env.NEIGHBOUR.split(" ");
  if (acts[0] === "library") await useLibrary();
  let context;
  for (const name of [...NAMES, ...GEOQIAO, ...PI9]) pi.events.on(name, (data) => log(name, data));
  pi.on("session_start", (_event, ctx) => {
    context = ctx;
    if (acts[0] === "editor") ctx.ui.setEditorComponent((...parts) => new ShoutingEditor(...parts));
  });
  process.on("SIGUSR2", () => context.abort());

  pi.events.on("@geoqiao/pi-ask:started", ({ flowId }) => {
    const submit = (requestId, value) =>
      pi.events.emit("@geoqiao/pi-ask:submit", { version: 1, requestId, flowId, response: { kind: "answer", answers: { q1: { values: [value] } } } });
    const choose = (answer) => api.submitAskUserAnswer({ cancelled: false, answers: [{ questionIndex: 0, kind: "option", answer }] });
    const act = acts.shift();
    if (act === "event") ["Mauve", "Blue", "Red"].forEach((value) => submit(value, value));
    if (act === "symbol") {
      const slot = () => globalThis[Symbol.for("@pi-atelier/rpiv-ask-user/activeAsk")];
      const answers = [{ questionIndex: 0, kind: "option", answer: "Blue" }];
      log("symbol", [slot().params.questions[0].question, slot().submit({ cancelled: false, answers }), slot() === undefined]);
    }
    if (act === "module") {
      const before = [api.hasActiveAsk(), api.getActiveAskParams().questions[0].question];
      log("module", [...before, choose("Mauve"), api.submitAskUserAnswer(null), choose("Green"), choose("Red"), api.hasActiveAsk()]);
    }
  });
}
