export interface Timing {
  /** The median over the repeats. */
  msPerStep: number;
  /** Of the fastest and the slowest repeat. */
  msRange: [number, number];
}

export async function timeSteps(
  stepper: { step(steps: number): Promise<unknown> },
  steps: number,
  repeats: number,
): Promise<Timing> {
  const times = [];
  for (let k = 0; k < repeats; k++) {
    const started = performance.now();
    await stepper.step(steps);
    times.push((performance.now() - started) / steps);
  }
  times.sort((a, b) => a - b);
  return {
    msPerStep: (times[(repeats - 1) >> 1] + times[repeats >> 1]) / 2,
    msRange: [times[0], times[repeats - 1]],
  };
}
