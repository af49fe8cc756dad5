// Between reviews a back end holds a few counters against their allowance, so that the host need not read them.
// shaders/step/watch.wgsl is the twin.

/** A back end checks before each step whose number is a multiple of this. */
export const WATCH_EVERY = 32;
/** They rise when discs get faster, more crowded or more pressed than the step was chosen for. */
export const WATCHED = ['collisions', 'fastMoves', 'deepContacts', 'clampedMoves'] as const;
export type Watched = (typeof WATCHED)[number];

/** How many times as fast as before a counter may rise. */
const HEADROOM = 1.3;
/** And by so much on top, for chance. One fast disc counts in each step of its flight. No move is clamped by chance. */
const SLACK: Record<Watched, number> = { collisions: 3, fastMoves: 16, deepContacts: 3, clampedMoves: 0 };
/** Keeps an allowance within the GPU's 32 bits until the next review. */
const MOST_A_CHECK = 2 ** 25;

/** A counter may reach `from`, and `aCheck` more for each check since `step`. */
export interface Alarm {
  step: number;
  limits: Record<Watched, { from: bigint; aCheck: number }>;
}

/** The counters stood at `base` at this step, and are expected to rise by `inStep` in each. */
export function alarmFor(step: number, base: Record<Watched, bigint>, inStep: Record<string, number>): Alarm {
  const limits = WATCHED.map((name) => {
    const expected = (inStep[name] ?? 0) * WATCH_EVERY;
    const aCheck = Math.min(MOST_A_CHECK, Math.floor(HEADROOM * expected + 2 * Math.sqrt(expected)));
    return [name, { from: base[name] + BigInt(SLACK[name]), aCheck }];
  });
  return { step, limits: Object.fromEntries(limits) };
}

export function isAlarmed(
  { step: since, limits }: Alarm,
  step: number,
  counted: (name: Watched) => bigint,
): boolean {
  const checks = Math.ceil((step - since) / WATCH_EVERY);
  return WATCHED.some((name) => counted(name) > limits[name].from + BigInt(checks * limits[name].aCheck));
}
