import { z } from "zod";

const addedLine = z.object({
  kind: z.literal("added-line"),
  /** RE2 syntax. */
  pattern: z.string().min(1),
  /** Globs; none means every file. */
  paths: z.array(z.string()).default([]),
});

/** A rule's mechanical test on a diff. */
export const detectorSchema = z.discriminatedUnion("kind", [addedLine]);
export type Detector = z.infer<typeof detectorSchema>;
