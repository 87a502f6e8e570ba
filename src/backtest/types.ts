import type { z } from "zod";
import type * as schemas from "./backtest-schema.js";

export type Estimate = z.infer<typeof schemas.estimateSchema>;
export type Difference = z.infer<typeof schemas.differenceSchema>;
export type Coverage = z.infer<typeof schemas.coverageSchema>;
export type Baseline = (typeof schemas.BASELINES)[number];
export type AnticipationAt = z.infer<typeof schemas.anticipationAtSchema>;
export type Anticipation = z.infer<typeof schemas.anticipationSchema>;
export type CurvePoint = z.infer<typeof schemas.curvePointSchema>;
export type LearningCurve = z.infer<typeof schemas.learningCurveSchema>;
export type ReviewArm = z.infer<typeof schemas.reviewArmSchema>;
export type ReviewTrial = z.infer<typeof schemas.reviewTrialSchema>;
export type Backtest = z.infer<typeof schemas.backtestSchema>;
