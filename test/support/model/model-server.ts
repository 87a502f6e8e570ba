import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/**
 * A model server on loopback. `respond(request, index)` gives `{ status?, headers?, body }`, or a function that is handed
 * the response to do with as it likes.
 */
export async function modelServer(respond) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = JSON.parse(Buffer.concat(await incoming.toArray()).toString());
    const request = { path: incoming.url, headers: incoming.headers, body };
    const reply = await respond(request, requests.push(request) - 1);
    if (typeof reply === "function") return reply(response);
    const isText = typeof reply.body === "string";
    response.writeHead(reply.status ?? 200, {
      "content-type": isText ? "text/html" : "application/json",
      "retry-after-ms": "1",
      ...reply.headers,
    });
    response.end(isText ? reply.body : JSON.stringify(reply.body));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

const textOf = (answer) => (typeof answer === "string" ? answer : JSON.stringify(answer));

/** A reply of Anthropic's Messages API, with a thinking block first. */
export function message(answer, stop_reason = "end_turn") {
  const content = [
    { type: "thinking", thinking: "Let me see.", signature: "c2ln" },
    { type: "text", text: textOf(answer) },
  ];
  const usage = { input_tokens: 700, output_tokens: 30 };
  return { body: { id: "msg_1", type: "message", role: "assistant", model: "m", content, stop_reason, usage } };
}

export function anthropicError(status, type, text, details) {
  return { status, body: { type: "error", error: { type, message: text, details }, request_id: "req_1" } };
}

/** A reply of OpenAI's chat completions. */
export function completion(answer, { finish_reason = "stop", refusal = null, ...fields } = {}) {
  const choices = [{ index: 0, finish_reason, message: { role: "assistant", content: textOf(answer), refusal } }];
  const usage = { prompt_tokens: 700, completion_tokens: 30, total_tokens: 730 };
  return { body: { id: "chatcmpl-1", object: "chat.completion", created: 1, model: "m", choices, usage, ...fields } };
}

export function openaiError(status, code, text) {
  return { status, body: { error: { message: text, type: code, param: null, code } } };
}
