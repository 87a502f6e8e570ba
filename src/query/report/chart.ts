/** What templates/report/charts.js draws. */
export interface Chart {
  type: "bar" | "line";
  labels: string[];
  /** The values are shares from 0 to 1. */
  shares?: boolean;
  xTitle?: string;
  /** `color` names a property of the style sheet. `low` and `high` are the ends of an interval. */
  series: { name: string; color: string; points: { value: number; low?: number; high?: number }[] }[];
  /** The chart in words, for a screen reader. */
  description: string;
}
