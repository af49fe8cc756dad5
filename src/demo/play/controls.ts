// The settings pane. What an event can set changes live; the rest starts the run again.
import {
  LIMITS,
  METHODS,
  presets,
  type Change,
  type Method,
  type Scene,
  type Settings,
  type Vector,
} from '../../index.js';
import { lastSettings, withChange, withFriction, withOptions } from '../link/acts.js';
import { WIDEST_SPREAD } from '../link/link.js';
import type { BackendChoice } from '../link/recipe.js';
import { findGpu } from '../run/backend.js';
import type { Player } from '../run/player.js';
import type { Run } from '../run/run.js';
import { METHOD_NAMES } from '../ui/format.js';
import { checkbox, list, makePane, number, type Control, type NumberOptions } from '../ui/pane.js';
import { forceControls } from './force-controls.js';
import { SIDES, WALL_KINDS, kindOfWall, wallOfKind, type Side } from './walls.js';

/** The packing that a scene with these walls reaches, with any spread of sizes. Denser ones can be typed. */
export const densestOnSlider = (walls: Scene['walls'] = {}): number =>
  Object.values(walls).some(({ inflow }) => inflow) ? 0.35 : 0.7;
const CLASSIC_COEFFICIENT = 7.5;
const STEPS_A_FRAME = [0, 1, 2, 5, 10, 20, 50, 100, 200];
const METHOD_ENTRIES = METHODS.map((method): [Method, string] => [method, METHOD_NAMES[method]]);

/** A method that already runs changes places with the one that it replaces. */
export function withMethod(methods: Method[], place: 0 | 1, method: Method | 'none'): Method[] {
  if (method === 'none') return methods.slice(0, 1);
  if (!methods.includes(method)) return [...methods.slice(0, place), method, ...methods.slice(place + 1)];
  const replaced = methods[place] ?? method;
  return methods.map((other) => (other === method ? replaced : other === replaced ? method : other));
}

type Option = 'count' | 'packing' | 'spread' | 'temperature' | 'seed';

export function setOption(player: Player, key: Option, value: number): void {
  const { preset, options } = player.plan?.recipe ?? {};
  const usual: Partial<Record<Option, number>> = preset ? presets[preset].defaults : {};
  if (value === (options?.[key] ?? usual[key])) return player.refresh();
  void player.restart((recipe) => ({ recipe: withOptions(recipe, { [key]: value }) }));
}

/** A preset's own `dt` was not made for faster discs or for forces, so it is left to the run from then on. */
export function freeStep({ recipe, log }: Run, { autoDt }: Settings): Change | undefined {
  const isGiven = !recipe.preset || (recipe.options.dt ?? recipe.scene?.dt ?? lastSettings(log.acts).dt);
  return isGiven || autoDt ? undefined : { dt: 'auto' };
}

/** For a change that speeds discs up. */
export function drive(
  { edits, run }: Player,
  change: (settings: Settings, run: Run) => Change,
  act?: object,
): void {
  edits.set((settings) => ({ ...change(settings, run!), ...freeStep(run!, settings) }), act);
}

function runControls(player: Player): Control<Run>[] {
  function setMethod(place: 0 | 1, method: Method | 'none'): void {
    const before = player.plan?.methods;
    const methods = before && withMethod(before, place, method);
    if (methods && String(methods) !== String(before)) void player.runWith({ methods });
    else player.refresh();
  }

  async function setBackend(backend: BackendChoice): Promise<void> {
    if (backend === 'cpu' || (await findGpu(true, true))) await player.runWith({ backend });
    else player.refresh();
  }

  const backends = (['gpu', 'cpu'] as const).map((name): [BackendChoice, string] => [
    name,
    name.toUpperCase(),
  ]);
  const paces = STEPS_A_FRAME.map((steps): [string, string] => [String(steps), String(steps || 'To suit')]);
  return [
    list(METHOD_ENTRIES, {
      label: 'method',
      value: ({ lanes }) => lanes[0].method,
      take: (method) => setMethod(0, method),
    }),
    list<Run, Method | 'none'>([['none', 'Nothing'], ...METHOD_ENTRIES], {
      label: 'beside it',
      value: ({ lanes }) => lanes[1]?.method ?? 'none',
      take: (method) => setMethod(1, method),
    }),
    list(backends, { label: 'back end', value: ({ backend }) => backend.name, take: setBackend }),
    list(paces, {
      label: 'steps a frame',
      value: () => String(player.stepsAFrame),
      take: (steps) => (player.stepsAFrame = Number(steps)),
    }),
  ];
}

function liveControls(player: Player): Control<Run>[] {
  const { edits } = player;
  const gravity = (axis: 0 | 1): Control<Run> =>
    number({
      label: `gravity ${'xy'[axis]}`,
      live: true,
      value: ({ settings }) => settings.gravity[axis],
      take: (value, act) =>
        drive(player, ({ gravity }) => ({ gravity: gravity.with(axis, value) as Vector }), act),
    });
  const share = (
    key: 'restitution' | 'friction' | 'rollingFriction',
    label: string,
    most?: number,
  ): Control<Run> =>
    number({
      ...{ label, least: 0, most, slider: () => [0, 1], live: true, step: 0.05 },
      value: ({ settings }) =>
        key === 'restitution' || settings.contact === 'soft' ? settings[key] : undefined,
      take: (value, act) => edits.set({ [key]: value }, act),
    });
  return [
    gravity(0),
    gravity(1),
    share('restitution', 'restitution', 1),
    share('friction', 'friction'),
    share('rollingFriction', 'rolling friction'),
    ...forceControls((change, act) => drive(player, change, act)),
    number({
      label: 'dt',
      positive: true,
      words: { auto: () => edits.set({ dt: 'auto' }) },
      value: ({ settings }) => settings.dt,
      take: (dt) => edits.set({ dt }),
    }),
    checkbox({
      label: 'automatic dt',
      value: ({ settings }) => settings.autoDt,
      take: (on) => edits.set(({ dt }) => ({ dt: on ? 'auto' : dt })),
    }),
  ];
}

const wallControls = (player: Player): Control<Run>[] =>
  (Object.keys(SIDES) as Side[]).map((side) => {
    const [label, across] = SIDES[side];
    return list(WALL_KINDS, {
      label,
      value: ({ settings: { box, walls } }) =>
        box[across ? 'x' : 'y'] === 'wall' ? kindOfWall(walls[side]) : undefined,
      take(kind) {
        const walls = { [side]: wallOfKind(kind, side, player.run!) };
        drive(player, () => ({ walls }));
      },
    });
  });

function discControls(player: Player): Control<Run>[] {
  const option = (
    key: Option,
    options: Partial<NumberOptions<Run>>,
    usual: (run: Run) => number | undefined,
  ): Control<Run> =>
    number({
      label: key,
      ...options,
      value: (run) => (run.recipe.checkpoint ? undefined : (run.recipe.options[key] ?? usual(run))),
      take: (value) => setOption(player, key, value),
    });
  const defaults = ({ recipe: { preset } }: Run): (typeof presets.gas)['defaults'] | undefined =>
    preset && presets[preset].defaults;
  const hasFill = ({ recipe: { preset, scene } }: Run): boolean =>
    !!(preset ? presets[preset]({ count: 1 }) : scene)?.fill;
  const packing = { positive: true, most: 1, step: 0.05 };
  const packings = ({ settings }: Run): Vector => [0.01, densestOnSlider(settings.walls)];
  const spread = { label: 'size spread', least: 0, most: WIDEST_SPREAD, step: 0.1 };
  return [
    option('count', { whole: true, least: 1, most: LIMITS.discs }, (run) => defaults(run)?.count),
    option('packing', { ...packing, slider: packings }, (run) => defaults(run)?.packing),
    option('spread', { ...spread, slider: () => [0, WIDEST_SPREAD] }, (run) =>
      hasFill(run) ? 0 : undefined,
    ),
    option(
      'temperature',
      { least: 0 },
      (run) => defaults(run)?.temperature ?? (run.initial.count > 0 ? run.initial.temperature : undefined),
    ),
    option('seed', { whole: true, least: 0, step: 1 }, ({ settings }) => settings.seed),
    checkbox({
      label: 'with friction',
      value: ({ recipe, settings }) => (recipe.checkpoint ? undefined : settings.contact === 'soft'),
      take: (on) => void player.restart((recipe) => ({ recipe: withFriction(recipe, on) })),
    }),
  ];
}

function methodControls(player: Player): Control<Run>[] {
  const edit = (change: Partial<Scene>): void =>
    void player.rerun((recipe) => ({ recipe: withChange(recipe, change) }));
  const of = <K extends 'neighbors' | 'stochastic'>(method: K, run: Run): Settings[K] | undefined =>
    !run.recipe.checkpoint && run.lanes.some((lane) => lane.method === method)
      ? run.settings[method]
      : undefined;
  return [
    number({
      label: 'skin',
      least: 0,
      value: (run) => of('neighbors', run)?.skin,
      take: (skin) => edit({ neighbors: { skin } }),
    }),
    number({
      label: 'coefficient',
      least: 0,
      value: (run) => [of('stochastic', run)?.coefficient].find((value) => value !== 'kinetic'),
      take: (coefficient) => edit({ stochastic: { coefficient } }),
    }),
    checkbox({
      label: 'kinetic rate',
      value: (run) => of('stochastic', run) && run.settings.stochastic.coefficient === 'kinetic',
      take: (on) => edit({ stochastic: { coefficient: on ? 'kinetic' : CLASSIC_COEFFICIENT } }),
    }),
    number({
      label: 'cell size',
      positive: true,
      value: (run) => of('stochastic', run)?.cellSize,
      take: (cellSize) => edit({ stochastic: { cellSize } }),
    }),
  ];
}

/** Returns the function that shows a run's values. */
export const connectControls = (container: HTMLElement, player: Player): ((run: Run) => void) =>
  makePane(container, [
    { title: 'Live', controls: liveControls(player) },
    { title: 'Walls', controls: wallControls(player), expanded: false },
    { title: 'Discs', controls: discControls(player) },
    { title: 'Run', controls: [...runControls(player), ...methodControls(player)] },
  ]);
