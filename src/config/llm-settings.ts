import { z } from "zod";

export const llmSettings = z.strictObject({});
