// The official SDK's client under remote control: orders come on stdin and events go to stdout, as JSON lines.
// Arguments: the revision, the client's capabilities, and the server's command line.
import { createInterface } from "node:readline";

const [revision, capabilities, command, ...args] = process.argv.slice(2);
const isStateless = revision === "2026-07-28";
const load = (stateless, older) => import(isStateless ? `@modelcontextprotocol/client${stateless}` : `@modelcontextprotocol/sdk/${older}`);
const { Client } = await load("", "client/index.js");
const { StdioClientTransport } = await load("/stdio", "client/stdio.js");

const tell = (event, data) => console.log(JSON.stringify({ event, data }));
const client = new Client({ name: "robot", version: "1" }, { capabilities: JSON.parse(capabilities), versionNegotiation: { mode: { pin: revision } } });
const calls = new Map();
let replyToForm;

if (JSON.parse(capabilities).elicitation) {
  const method = isStateless ? "elicitation/create" : (await import("@modelcontextprotocol/sdk/types.js")).ElicitRequestSchema;
  client.setRequestHandler(method, (request, context) => {
    context.signal?.addEventListener("abort", () => tell("dismissed", null));
    tell("elicit", request.params);
    return new Promise((resolve) => (replyToForm = resolve));
  });
}
await client.connect(new StdioClientTransport({ command, args, env: process.env }));
tell("tools", (await client.listTools()).tools);

for await (const line of createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  if (order.cancel) calls.get(order.cancel).abort();
  if (order.reply) replyToForm(order.reply);
  if (order.call) {
    calls.set(order.call, new AbortController());
    const options = { signal: calls.get(order.call).signal, onprogress: (progress) => tell("progress", progress) };
    client.callTool(order.params, ...(isStateless ? [options] : [undefined, options])).then(
      (result) => tell(order.call, result),
      (error) => tell(order.call, { error: String(error) }),
    );
  }
}
await client.close();
