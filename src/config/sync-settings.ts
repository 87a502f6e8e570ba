import { z } from "zod";

export const syncSettings = z.strictObject({});
