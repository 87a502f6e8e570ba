import { z } from "zod";

export const refreshSettings = z.strictObject({});
