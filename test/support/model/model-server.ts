import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/**
 * A model server on loopback. `respond(request, index)` gives `{ status?, headers?, body }`, or a function that is handed
 * the response to do with as it likes.
 */
export async function modelServer(respond) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    if (incoming.method !== "POST") return response.writeHead(404).end();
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
  // A real CLI is given this server as its proxy too, so that whatever it means for another host ends here.
  const otherHosts = [];
  server.on("connect", ({ url }, socket) => {
    otherHosts.push(url);
    socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests, otherHosts };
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

/** Server-sent events, named by their `type` where they have one. */
export function eventStream(events) {
  const lines = events.map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${textOf(event)}\n\n`);
  return { headers: { "content-type": "text/event-stream" }, body: lines.join("") };
}

/** What Claude Code expects: a streamed message that answers through its tool for structured output, or else in words. */
export function streamedMessage(answer) {
  const [content_block, delta] = answer
    ? [
        { type: "tool_use", id: "toolu_1", name: "StructuredOutput", input: {} },
        { type: "input_json_delta", partial_json: textOf(answer) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: "Done." },
      ];
  return eventStream([
    { type: "message_start", message: { ...message("").body, content: [], stop_reason: null } },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: answer ? "tool_use" : "end_turn" }, usage: { output_tokens: 30 } },
    { type: "message_stop" },
  ]);
}

/** What Codex expects: a streamed reply of OpenAI's Responses API, with the answer or else with `item`. */
export function streamedResponse(answer, item) {
  const said = { type: "message", role: "assistant", content: [{ type: "output_text", text: textOf(answer) }] };
  const usage = { input_tokens: 700, output_tokens: 30, total_tokens: 730 };
  return eventStream([
    { type: "response.output_item.done", item: item ?? said },
    { type: "response.completed", response: { id: "resp_1", usage } },
  ]);
}
