// A model that gives the replies in script.json in turn, and logs each request to seen.jsonl.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { fauxAssistantMessage, fauxProvider, fauxText, fauxToolCall } from "@earendil-works/pi-ai";

export default function (pi) {
  const faux = fauxProvider({ provider: "faux", models: [{ id: "scripted" }, { id: "small" }] });
  const reply = (request, _options, _state, model) => {
    const turn = existsSync("seen.jsonl") ? readFileSync("seen.jsonl", "utf8").split("\n").length - 1 : 0;
    appendFileSync("seen.jsonl", `${JSON.stringify({ model: model?.id, ...request })}\n`);
    faux.setResponses([reply]);
    const parts = JSON.parse(readFileSync("script.json", "utf8"))[turn] ?? [`Reply ${turn}.`];
    const content = parts.map((part, at) =>
      typeof part === "string" ? fauxText(part) : fauxToolCall(part.tool ?? "ask_user", part.args, { id: `call-${turn}-${at}` }),
    );
    return fauxAssistantMessage(content, { stopReason: content.some((part) => part.type === "toolCall") ? "toolUse" : "stop" });
  };
  faux.setResponses([reply]);
  pi.registerProvider(faux.provider);
  // EXTRA_MODEL names one more, as provider/id.
  if (process.env.EXTRA_MODEL) {
    const [provider, id] = process.env.EXTRA_MODEL.split("/");
    const extra = fauxProvider({ provider, models: [{ id }] });
    extra.setResponses([reply]);
    pi.registerProvider(extra.provider);
  }
}
