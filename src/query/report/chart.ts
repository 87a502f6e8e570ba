/** What templates/report/script/charts.js draws. */
export interface Chart {
  type: "bar" | "line";
  labels: string[];
  /** The values are shares from 0 to 1. */
  shares?: boolean;
  xTitle?: string;
  /** The top of the scale, for charts that are read side by side. */
  top?: number;
  /** `color` names a property of the style sheet. */
  series: { name: string; color: string; points: ChartPoint[] }[];
  /** The chart in words, for a screen reader. */
  description: string;
}

export interface ChartPoint {
  /** Null where there was nothing to measure. */
  value: number | null;
  /** The ends of an interval. */
  low?: number;
  high?: number;
  /** The counts behind a share. */
  note?: string;
  /** It rests on so little that it is drawn pale. */
  faint?: boolean;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
