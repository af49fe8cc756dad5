import type { Reading } from '../../measure/measurement.js';

const FIRST_STEPS = 32;
const MOST_BLOCKS = 32;

/**
 * Cuts a run into 16 to 32 blocks, whose length doubles as it goes on. A long run so pays for few readings.
 * They fall on fixed steps, so the errors are the same on every back end and for any size of batch.
 */
export class Blocks {
  private marks: Reading[] = [];
  private steps = FIRST_STEPS;

  constructor(
    private readonly first: number,
    private readonly takeMark: () => Promise<Reading>,
  ) {}

  /** The step at which `note` is due. */
  get next(): number {
    const done = (this.marks.at(-1)?.step ?? this.first) - this.first;
    return this.first + (Math.floor(done / this.steps) + 1) * this.steps;
  }

  async note(): Promise<void> {
    if (this.marks.push(await this.takeMark()) < MOST_BLOCKS) return;
    this.marks = this.marks.filter((_, k) => k % 2 === 1);
    this.steps *= 2;
  }

  /** The ends of the blocks between two readings. A short piece at either end joins the block beside it. */
  endsBetween(start: Reading, end: Reading): Reading[] {
    const margin = this.steps / 2;
    return [
      ...this.marks.filter(({ step }) => step >= start.step + margin && step <= end.step - margin),
      end,
    ];
  }
}
