import { z } from "zod";

/** Changes to `when` usually come with a change to `expect`. */
export const companionSchema = z.object({
  /** Globs. */
  when: z.string(),
  expect: z.string(),
  /** What `expect` stands for, as a noun phrase: "a test". Without it, name the glob. */
  what: z.string().optional(),
  /** Of the `pulls` merged pulls that changed `when`, `together` also changed `expect`. */
  pulls: z.number().int().nonnegative().default(0),
  together: z.number().int().nonnegative().default(0),
  /** Addresses of the latest pulls that changed both. */
  examples: z.array(z.string()).default([]),
});
export type Companion = z.infer<typeof companionSchema>;
