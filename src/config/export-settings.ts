import { z } from "zod";

export const exportSettings = z.strictObject({});
