import { z } from "zod";

export const modeSettings = z.strictObject({});
