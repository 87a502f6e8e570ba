import { z } from "zod";

export const reviewSettings = z.strictObject({});
