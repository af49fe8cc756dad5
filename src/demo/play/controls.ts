// The settings pane. What an event can set changes live; the rest starts the run again.
import { LIMITS, METHODS, presets, type Method, type Scene, type Vector } from '../../index.js';
import { withChange, withFriction, withOptions } from '../link/acts.js';
import { WIDEST_SPREAD } from '../link/link.js';
import type { BackendChoice } from '../link/recipe.js';
import { findGpu } from '../run/backend.js';
import type { Player } from '../run/player.js';
import type { Run } from '../run/run.js';
import { element } from '../ui/dom.js';
import { checkField, listField, numberField, type Field, type NumberOptions } from '../ui/fields.js';
import { METHOD_NAMES } from '../ui/format.js';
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

/** A control, with its value in a run. It is hidden where it has none. */
type Row = { row: HTMLElement; show(run: Run): void };

function bind<T>({ row, show }: Field<T>, valueOf: (run: Run) => T | undefined): Row {
  return {
    row,
    show(run) {
      const value = valueOf(run);
      row.hidden = value === undefined;
      if (value !== undefined) show(value);
    },
  };
}

function runRows(player: Player): Row[] {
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

  const backends: [BackendChoice, string][] = [
    ['gpu', 'GPU'],
    ['cpu', 'CPU'],
  ];
  const paces = STEPS_A_FRAME.map((steps): [string, string] => [String(steps), String(steps || 'To suit')]);
  return [
    bind(
      listField('method', METHOD_ENTRIES, (method) => setMethod(0, method)),
      ({ lanes }) => lanes[0].method,
    ),
    bind(
      listField<Method | 'none'>('beside it', [['none', 'Nothing'], ...METHOD_ENTRIES], (method) =>
        setMethod(1, method),
      ),
      ({ lanes }) => lanes[1]?.method ?? 'none',
    ),
    bind(listField('back end', backends, setBackend), ({ backend }) => backend.name),
    bind(
      listField('steps a frame', paces, (steps) => (player.stepsAFrame = Number(steps))),
      () => String(player.stepsAFrame),
    ),
  ];
}

function liveRows({ edits }: Player): Row[] {
  const gravityRow = (axis: 0 | 1): Row =>
    bind(
      numberField({ label: `gravity ${'xy'[axis]}` }, (value, act) =>
        edits.set(({ gravity }) => ({ gravity: gravity.with(axis, value) as Vector }), act),
      ),
      ({ settings }) => settings.gravity[axis],
    );
  const frictionRow = (key: 'friction' | 'rollingFriction', label: string): Row =>
    bind(
      numberField({ label, least: 0, slider: () => [0, 1], live: true, step: 0.05 }, (value, act) =>
        edits.set({ [key]: value }, act),
      ),
      ({ settings }) => (settings.contact === 'soft' ? settings[key] : undefined),
    );
  return [
    gravityRow(0),
    gravityRow(1),
    bind(
      numberField(
        { label: 'restitution', least: 0, most: 1, slider: () => [0, 1], live: true, step: 0.05 },
        (restitution, act) => edits.set({ restitution }, act),
      ),
      ({ settings }) => settings.restitution,
    ),
    frictionRow('friction', 'friction'),
    frictionRow('rollingFriction', 'rolling friction'),
    bind(
      numberField({ label: 'dt', positive: true, words: { auto: () => edits.set({ dt: 'auto' }) } }, (dt) =>
        edits.set({ dt }),
      ),
      ({ settings }) => settings.dt,
    ),
    bind(
      checkField('automatic dt', (on) => edits.set(({ dt }) => ({ dt: on ? 'auto' : dt }))),
      ({ settings }) => settings.autoDt,
    ),
  ];
}

const wallRows = (player: Player): Row[] =>
  (Object.keys(SIDES) as Side[]).map((side) => {
    const [label, across] = SIDES[side];
    return bind(
      listField(label, WALL_KINDS, (kind) =>
        player.edits.set({ walls: { [side]: wallOfKind(kind, side, player.run!) } }),
      ),
      ({ settings: { box, walls } }) =>
        box[across ? 'x' : 'y'] === 'wall' ? kindOfWall(walls[side]) : undefined,
    );
  });

function discRows(player: Player): Row[] {
  const option = (
    key: 'count' | 'packing' | 'spread' | 'temperature' | 'seed',
    options: Partial<NumberOptions>,
    usual: (run: Run) => number | undefined,
  ): Row =>
    bind(
      numberField({ label: key, ...options }, (value) => {
        void player.restart((recipe) => ({ recipe: withOptions(recipe, { [key]: value }) }));
      }),
      (run) => (run.recipe.checkpoint ? undefined : (run.recipe.options[key] ?? usual(run))),
    );
  const defaults = ({ recipe: { preset } }: Run): (typeof presets.gas)['defaults'] | undefined =>
    preset && presets[preset].defaults;
  const hasFill = ({ recipe: { preset, scene } }: Run): boolean =>
    !!(preset ? presets[preset]({ count: 1 }) : scene)?.fill;
  const packing = { positive: true, most: 1, step: 0.05 };
  const packings = (): Vector => [0.01, densestOnSlider(player.run?.settings.walls)];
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
    bind(
      checkField(
        'with friction',
        (on) => void player.restart((recipe) => ({ recipe: withFriction(recipe, on) })),
      ),
      ({ recipe, settings }) => (recipe.checkpoint ? undefined : settings.contact === 'soft'),
    ),
  ];
}

function methodRows(player: Player): Row[] {
  const edit = (change: Partial<Scene>): void =>
    void player.restart((recipe) => ({ recipe: withChange(recipe, change) }));
  const sample = (stochastic: Scene['stochastic']): void => edit({ stochastic });
  const of = <K extends 'neighbors' | 'stochastic'>(method: K, run: Run): Run['settings'][K] | undefined =>
    !run.recipe.checkpoint && run.lanes.some((lane) => lane.method === method)
      ? run.settings[method]
      : undefined;
  return [
    bind(
      numberField({ label: 'skin', least: 0 }, (skin) => edit({ neighbors: { skin } })),
      (run) => of('neighbors', run)?.skin,
    ),
    bind(
      numberField({ label: 'coefficient', least: 0 }, (coefficient) => sample({ coefficient })),
      (run) => [of('stochastic', run)?.coefficient].find((value) => value !== 'kinetic'),
    ),
    bind(
      checkField('kinetic rate', (on) => sample({ coefficient: on ? 'kinetic' : CLASSIC_COEFFICIENT })),
      (run) => of('stochastic', run) && run.settings.stochastic.coefficient === 'kinetic',
    ),
    bind(
      numberField({ label: 'cell size', positive: true }, (cellSize) => sample({ cellSize })),
      (run) => of('stochastic', run)?.cellSize,
    ),
  ];
}

/** Returns the function that shows a run's values. */
export function connectControls(pane: HTMLElement, player: Player): (run: Run) => void {
  const groups = Object.entries({
    Live: liveRows(player),
    Walls: wallRows(player),
    Discs: discRows(player),
    Run: [...runRows(player), ...methodRows(player)],
  }).map(([title, rows]) => {
    const folder = element(
      'details',
      { open: title !== 'Walls' },
      element('summary', {}, title),
      ...rows.map(({ row }) => row),
    );
    pane.append(folder);
    return { folder, rows };
  });
  return (run) => {
    for (const { folder, rows } of groups) {
      for (const row of rows) row.show(run);
      folder.hidden = rows.every(({ row }) => row.hidden);
    }
  };
}
