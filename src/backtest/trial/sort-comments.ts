import { z } from "zod";
import { oneOf } from "../../config/fields.js";
import { tokensOf } from "../../llm/count-tokens.js";
import { BadReply } from "../../llm/failures.js";
import type { Model } from "../../llm/model.js";
import type { Comment } from "../../store/records.js";
import { presentComment } from "./judge-findings.js";

const SORTS = ["convention", "other", "none"] as const;
export type CommentSort = (typeof SORTS)[number];

const ANSWER_TOKENS = 20;

/**
 * Which comments invoke a convention of the project, and which ask for nothing. The judge sees neither the skill nor a
 * finding here: a comment that one side had explained as a house rule would be taken for one.
 */
export async function sortComments(model: Model, comments: Comment[]): Promise<Map<Comment, CommentSort>> {
  const sorts = await model.survey({
    template: "backtest/sort",
    tier: "verifier",
    schema: z.object({ comments: z.array(z.object({ id: z.string(), sort: oneOf(SORTS) })) }),
    items: comments,
    keyOf: (comment) => presentComment(comment, 0),
    sizeOf: (comment) => ({ data: tokensOf(presentComment(comment, 0)), answer: ANSWER_TOKENS }),
    describe: ({ url }) => url,
    present(batch) {
      const shown = batch.map(presentComment);
      return {
        data: { comments: shown },
        read: (answer) =>
          shown.map(({ id }) => {
            const entry = answer.comments.find((each) => each.id === id);
            if (!entry) throw new BadReply(`comments has no entry for ${id}`);
            return entry.sort;
          }),
      };
    },
  });
  return new Map(comments.map((comment, index) => [comment, sorts[index] ?? "other"]));
}
