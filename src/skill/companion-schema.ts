import { z } from "zod";

/** Changes to `when` usually come with a change to `expect`. */
export const companionSchema = z.object({ when: z.string(), expect: z.string() });
export type Companion = z.infer<typeof companionSchema>;
