import { z } from "zod";
import type { ExistingComment } from "../../change/change.js";
import type { CommentKind } from "../../vocabulary.js";
import { getAll } from "../client/ask-rest.js";
import type { GitHub } from "../client/open-github.js";

export interface PullComment extends ExistingComment {
  kind: CommentKind;
}

export const restComment = z.object({
  id: z.number(),
  user: z.object({ login: z.string(), type: z.string().optional() }).nullish(),
  author_association: z.string().optional(),
  body: z
    .string()
    .nullish()
    .transform((body) => body ?? ""),
  html_url: z.string().default(""),
  path: z.string().nullish(),
  line: z.int().nullish(),
  state: z.string().optional(),
  submitted_at: z.string().nullish(),
  commit_id: z.string().nullish(),
  pull_request_review_id: z.number().nullish(),
});
export type RestComment = z.infer<typeof restComment>;

/** What has been said on a pull. Drafts have not been said. */
export async function fetchComments(github: GitHub, repo: string, number: number): Promise<PullComment[]> {
  const list = (path: string) => getAll(github, `/repos/${repo}/${path}`, restComment);
  const reviews = await list(`pulls/${number}/reviews`);
  const drafts = new Set<unknown>(reviews.filter(({ state }) => state === "PENDING").map(({ id }) => id));
  const inline = await list(`pulls/${number}/comments`);
  const conversation = await list(`issues/${number}/comments`);
  return [
    ...inline.filter((comment) => !drafts.has(comment.pull_request_review_id)).map(convert("inline")),
    ...reviews.filter(({ id }) => !drafts.has(id)).map(convert("review")),
    ...conversation.map(convert("conversation")),
  ].filter(({ body }) => body !== "");
}

function convert(kind: CommentKind): (comment: RestComment) => PullComment {
  return ({ user, path = null, line = null, body, html_url: url }) => ({
    kind,
    author: user?.login ?? null,
    path,
    line,
    body,
    url,
  });
}
