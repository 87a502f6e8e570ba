import type { Clock } from "./clock.js";
import { Overloaded } from "./reply.js";

const PAUSES_MS = [500, 2000];
const SUCCESSES_BEFORE_GROWTH = 3;

/** Repeats, after a pause, a request that cannot be made any smaller. */
export async function retryWithBackoff<T>(clock: Clock, ask: () => Promise<T>): Promise<T> {
  for (const pauseMs of PAUSES_MS) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Overloaded)) throw error;
      await clock.sleep(pauseMs);
    }
  }
  return ask();
}

/** How much to ask for at once: half as much after a timeout, twice as much after a run of successes. */
export class BatchSize {
  private successes = 0;
  private patience = SUCCESSES_BEFORE_GROWTH;
  private onTrial = false;

  constructor(
    private readonly max: number,
    public current = max,
  ) {}

  /** `tried` is the size of the request that failed. */
  halve(tried = this.current): void {
    // GitHub docks points for each timeout, so a size that fails again at once is left alone for longer.
    if (this.onTrial) this.patience *= 2;
    this.onTrial = false;
    this.successes = 0;
    this.current = Math.max(1, Math.floor(tried / 2));
  }

  succeeded(): void {
    if (this.onTrial) this.patience = SUCCESSES_BEFORE_GROWTH;
    this.onTrial = ++this.successes >= this.patience && this.current < this.max;
    if (!this.onTrial) return;
    this.successes = 0;
    this.current = Math.min(this.max, this.current * 2);
  }
}

/** Asks for the same page, smaller each time, until GitHub manages it. */
export async function retryInSmallerBatches<T>(
  clock: Clock,
  size: BatchSize,
  ask: (size: number) => Promise<T>,
): Promise<T> {
  for (;;) {
    try {
      const result = await (size.current > 1 ? ask(size.current) : retryWithBackoff(clock, () => ask(1)));
      size.succeeded();
      return result;
    } catch (error) {
      if (!(error instanceof Overloaded) || size.current === 1) throw error;
      size.halve();
    }
  }
}
