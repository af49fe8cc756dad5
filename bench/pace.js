// How many steps a row gets, so that a run takes about as long on any machine.

const REPEAT_MS = 300;
const FEWEST_STEPS = 3;
const MOST_STEPS = 500;

/** A row that is not run, for a reason that is no fault. */
export class LeftOut extends Error {}

export class Pace {
  /** `limit` is in seconds. */
  constructor({ repeats, limit }) {
    this.repeats = repeats;
    this.limit = limit;
    /** The seconds after which a row is stopped, whatever was expected of it. */
    this.patience = Math.max(60, 6 * limit);
  }

  /** The steps of each repeat, and of the warm-up before them. */
  stepsFor(msPerStep, fewest = FEWEST_STEPS) {
    if (msPerStep * fewest * (this.repeats + 1) > 1000 * this.limit)
      throw new LeftOut(`it would take over ${this.limit} s (\`--limit\`)`);
    return Math.max(fewest, Math.min(MOST_STEPS, Math.round(REPEAT_MS / msPerStep)));
  }
}

/** As the library's `bench` does: the median, and the range. */
export function summarise(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const median = (sorted[(times.length - 1) >> 1] + sorted[times.length >> 1]) / 2;
  return { msPerStep: median, msRange: [sorted[0], sorted.at(-1)] };
}
