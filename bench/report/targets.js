// The project's targets for speed and memory, and how a run stands against each.
import { PEERS } from '../peers/index.js';
import { brief, checksASecond, findRow, grouped, longestDispatch, tenfoldPairs, timeRatio } from '../rows.js';
import { titles } from '../scenes/index.js';

const MILLION = 1_000_000;
/** 1%, and the noise of measuring it. */
const MOST_ERROR = 0.012;

const NAMES = { cpu: 'CPU', gpu: 'GPU' };
const times = (value) => `${brief(value)}×`;
const atMost = (bound, show = times) => ({
  target: `at most ${show(bound)}`,
  show,
  holds: (value) => value <= bound,
});
const under = (bound, show = times) => ({
  target: `under ${show(bound)}`,
  show,
  holds: (value) => value < bound,
});
const atLeast = (bound, show = times) => ({
  target: `at least ${show(bound)}`,
  show,
  holds: (value) => value >= bound,
});
const yes = { target: 'yes', show: (value) => (value ? 'yes' : 'no'), holds: Boolean };

const row = (backend, method, more) => ({ scene: 'gas', method, backend, ...more });
const memoryRatio = (run, other) => run.bytesPerDisc / other.bytesPerDisc;

/**
 * A target is read from `rows`, at the largest size that has them all. `value` takes their runs in order.
 * A figure that is not `timed` is the same on any adapter.
 */
function target(what, bound, rows, value, { timed = true, doubt } = {}) {
  function read({ runs }) {
    const sizes = [...new Set(runs.map(({ size }) => size))].sort((a, b) => b - a);
    const found = sizes
      .map((size) => rows.map((name) => findRow(runs, { size, ...name })))
      .find((group) => group.every(Boolean));
    return found && { value: value(...found), size: found[0].size };
  }
  return { what, bound, rows, read, timed, doubt };
}

/** The worst of all steps from one count to ten times it. */
function tenfold(backend, method, quantity, most, ratio) {
  function read({ runs }) {
    const steps = tenfoldPairs(runs, method, backend);
    const readings = steps.map(([small, large]) => ({ value: 10 * ratio(large, small), size: large.size }));
    return readings.sort((a, b) => b.value - a.value)[0];
  }
  const what = `${NAMES[backend]} \`${method}\`, ten times the discs: ${quantity}`;
  return { what, bound: atMost(most), rows: [row(backend, method)], read, timed: quantity === 'time' };
}

const unequalErrors = ({ accuracy: { ours, lammps } }) =>
  Math.max(Math.abs(ours.error), Math.abs(lammps.error)) > MOST_ERROR
    ? 'an error in Z is over 1%'
    : undefined;

function againstPeer(peer, size, least, options) {
  const rows = [row('cpu', peer, { size }), row('cpu', 'grid', { size })];
  return target(`CPU \`grid\`, speed against ${PEERS[peer].title}`, atLeast(least), rows, timeRatio, options);
}

function againstGas(backend, scene) {
  const rows = [row(backend, 'grid', { scene }), row(backend, 'grid')];
  const what = `${NAMES[backend]}, ${titles[scene]} against gas`;
  const time = target(`${what}: time`, atMost(scene === 'pile' ? 5 : 4), rows, timeRatio);
  // Its box has 400 million times the area, so even these bounds show that neither follows it.
  return scene === 'sparse'
    ? [time, target(`${what}: memory`, atMost(4), rows, memoryRatio, { timed: false })]
    : time;
}

const lattice = [row('gpu', 'grid', { scene: 'lattice' })];
const gsd = [row('cpu', 'gsd', { size: MILLION })];
const bothBackends = (targetsOf) => ['gpu', 'cpu'].flatMap(targetsOf);

const againstYardstick = (run) => run.yardstick && run.msPerStep / run.yardstick.msPerStep;

const againstKdbush = {
  what: 'CPU `findPairs`, speed against kdbush',
  bound: atLeast(10),
  rows: [row('cpu', 'findPairs')],
  timed: true,
  read({ broadPhase: [kdbush, ours] = [] }) {
    return ours && { value: ours.samePairs ? kdbush.msPerStep / ours.msPerStep : 0, size: ours.size };
  },
};

const ofRace = ({ what, size, most, ms, otherMs }) => ({
  what: `CPU, ${what}`,
  bound: atMost(most),
  rows: [row('cpu', 'race')],
  read: () => ({ value: ms / otherMs, size }),
});

const workOf = (work = [], ...keys) =>
  work.reduce((sum, stage) => keys.reduce((all, key) => all + stage[key], sum), 0);

const workAgainstYardstick = (what, most, ...keys) =>
  target(
    `GPU \`grid\`, ${what} against the WGSL yardstick`,
    atMost(most),
    [row('gpu', 'grid')],
    ({ work, yardstick }) =>
      work && yardstick?.work && workOf(work, ...keys) / workOf(yardstick.work, ...keys),
    { timed: false },
  );

const TARGETS = [
  ...[10_000, 100_000, MILLION].map((size) =>
    target(
      'CPU `grid`, time against the C yardstick',
      atMost(1.5),
      ['grid', 'native'].map((method) => row('cpu', method, { size })),
      timeRatio,
    ),
  ),
  ...[100_000, MILLION].map((size) =>
    target(
      'CPU `grid`, speed of two threads against one',
      atLeast(1.8),
      [row('cpu', 'grid', { size })],
      (run) => run.twoThreads && run.msPerStep / run.twoThreads.msPerStep,
    ),
  ),
  target(
    'CPU `neighbors`, time against `grid` at `dt` 0.005',
    under(1),
    ['neighbors', 'grid'].map((method) => row('cpu', method, { scene: 'shortStep' })),
    timeRatio,
  ),
  target('CPU `brute`, checks a second', atLeast(1e9, brief), [row('cpu', 'brute')], checksASecond),
  target(
    'CPU, from the command to the first step',
    atMost(15, (steps) => `${brief(steps)} steps`),
    [row('cpu', 'grid', { size: MILLION })],
    (run) => run.startMs / run.msPerStep,
  ),
  ...[0.1, 1, 4, 16].map((millions) =>
    target(
      'GPU `grid`, time against the WGSL yardstick',
      atMost(1.1),
      [row('gpu', 'grid', { size: millions * MILLION })],
      againstYardstick,
    ),
  ),
  ...[1, 4, 16].map((millions) =>
    target(
      'GPU `grid`, time against the CUDA yardstick',
      atMost(1.5),
      ['grid', 'cuda'].map((method) => row('gpu', method, { size: millions * MILLION })),
      timeRatio,
    ),
  ),
  target(
    'GPU `neighbors`, time against `grid` at `dt` 0.005',
    under(1),
    ['neighbors', 'grid'].map((method) => row('gpu', method, { scene: 'shortStep', size: MILLION })),
    timeRatio,
  ),
  target(
    'GPU `stochastic`, time against `grid`',
    atMost(1),
    [row('gpu', 'stochastic'), row('gpu', 'grid')],
    timeRatio,
  ),
  target(
    'GPU `brute`, checks a second (set for an H100)',
    atLeast(1e12, brief),
    [row('gpu', 'brute', { size: 100_000 })],
    checksASecond,
  ),
  target(
    'GPU `grid`, a step (set for an H100)',
    under(50, (value) => `${brief(value)} µs`),
    [row('gpu', 'grid', { size: 10_000 })],
    ({ msPerStep }) => 1000 * msPerStep,
  ),
  ...bothBackends((backend) =>
    ['dense', 'pile', 'mixed', 'clusters', 'tall', 'sparse'].flatMap((scene) => againstGas(backend, scene)),
  ),
  target(
    'GPU, ordered lattice: longest dispatch',
    atMost(100, (ms) => `${brief(ms)} ms`),
    lattice,
    longestDispatch,
  ),
  target(
    'GPU, ordered lattice: has no long chains',
    yes,
    lattice,
    ({ warnings }) => !warnings.some(({ code }) => code === 'long-chains'),
    { timed: false },
  ),
  ...bothBackends((backend) =>
    ['grid', 'neighbors', 'stochastic'].flatMap((method) => [
      tenfold(backend, method, 'time', 13, timeRatio),
      tenfold(backend, method, 'memory', 10, memoryRatio),
    ]),
  ),
  ...[10_000, 100_000].flatMap((size) => [
    againstPeer('rapier', size, 10),
    againstPeer('box2d', size, 10),
    againstPeer('lammps', size, 15, { doubt: unequalErrors }),
  ]),
  target('A frame to GSD, speed against CSV', atLeast(10), gsd, (run) => run.csvMs / run.msPerStep),
  target('GSD, memory after 100 frames against 10', atMost(1.05), gsd, (run) => run.memoryGrowth),
  againstKdbush,
  workAgainstYardstick('bytes moved', 1.2, 'read', 'written'),
  workAgainstYardstick('atomics', 1.3, 'atomics'),
  target(
    'GPU `grid`, dispatches',
    atMost(6, brief),
    [row('gpu', 'grid')],
    ({ work }) => work && workOf(work, 'dispatches'),
    { timed: false },
  ),
  target('CPU `grid`, bytes a disc', atMost(120, brief), [row('cpu', 'grid')], (run) => run.bytesPerDisc),
  target('GPU `grid`, bytes a disc', atMost(90, brief), [row('gpu', 'grid')], (run) => run.bytesPerDisc, {
    timed: false,
  }),
  target('GPU `grid` runs', yes, [row('gpu', 'grid', { size: 16 * MILLION })], () => true, { timed: false }),
];

function judge({ what, bound, rows, read, timed, doubt }, results) {
  const { value, size = rows[0].size } = read(results) ?? {};
  const measured = value !== undefined;
  const lacksGpu = rows[0].backend === 'gpu' && results.hardware.gpu?.software !== false;
  function status() {
    if (rows.some((name) => !PEERS[name.method] && findRow(results.skipped, { ...name, failed: true })))
      return 'missed: the run failed';
    if (lacksGpu && (timed || !measured)) return 'needs a real GPU';
    if (!measured) return 'not measured';
    if (doubt?.(results)) return `not measured: ${doubt(results)}`;
    return bound.holds(value) ? 'met' : 'missed';
  }
  return {
    what,
    discs: size ? grouped(size) : '',
    target: bound.target,
    value: value ?? null,
    measured: measured ? `${bound.show(value)}${lacksGpu && timed ? ' (software)' : ''}` : '',
    status: status(),
  };
}

export const judgeTargets = (results) =>
  [...TARGETS, ...(results.races ?? []).map(ofRace)].map((entry) => judge(entry, results));
