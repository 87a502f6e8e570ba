import { parseJson } from "../text/parse-json.js";
import { type Fields, fieldAt, isObject } from "./locate-record.js";

/** GH Archive's lines, which are those of GitHub's events API. */

const OF_PULLS = ["PullRequestEvent", "PullRequestReviewEvent", "PullRequestReviewCommentEvent", "IssueCommentEvent"];

export function isEvent(record: Fields): boolean {
  return typeof record.type === "string" && record.type.endsWith("Event") && "payload" in record;
}

/** The pull and the comment that an event carries; nothing for a push, a star or the like. */
export function unwrapEvent(event: Fields): unknown {
  if (!OF_PULLS.includes(String(event.type))) return undefined;
  // BigQuery's copy of the archive holds the payload as text.
  const payload = typeof event.payload === "string" ? parseJson(event.payload) : event.payload;
  if (!isObject(payload)) return null;
  if (payload.action === "deleted") return undefined;
  const pull = payload.pull_request;
  if (event.type !== "PullRequestEvent" || !isObject(pull) || pull.state) return payload;
  return { pull_request: { ...toldByAction(event, payload.action), ...pull } };
}

/** Since October 2025 a pull in an event has little but its number, so its author and its fate come from the event. */
function toldByAction(event: Fields, action: unknown): Fields {
  const { created_at: time } = event;
  if (action === "opened") {
    return { state: "open", user: { login: fieldAt(event.actor, "login") }, created_at: time, updated_at: time };
  }
  if (action === "reopened") return { state: "open", updated_at: time };
  if (action !== "closed" && action !== "merged") return {};
  return { state: action, closed_at: time, merged_at: action === "merged" ? time : null, updated_at: time };
}
