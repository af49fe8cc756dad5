// The settings pane. What an event can set changes live; the rest starts the run again.
import { LIMITS, METHODS, presets, type Method, type Scene, type Vector } from '../../index.js';
import { withFriction, withOptions } from '../link/acts.js';
import { WIDEST_SPREAD } from '../link/link.js';
import type { Backend, Recipe } from '../link/recipe.js';
import { findGpu } from '../run/machine.js';
import type { Player } from '../run/player.js';
import type { Session } from '../run/session.js';
import { element } from '../ui/dom.js';
import { checkField, listField, numberField, type Field, type NumberOptions } from '../ui/fields.js';
import { METHOD_NAMES } from '../ui/format.js';
import { SIDES, WALL_KINDS, kindOfWall, wallOfKind, type Side } from './walls.js';

/** The packing that a scene with these walls reaches, with any spread of sizes. Denser ones can be typed. */
export const densestSlid = (walls: Scene['walls'] = {}): number =>
  Object.values(walls).some(({ inflow }) => inflow) ? 0.35 : 0.7;
const USUAL_COEFFICIENT = 7.5;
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
type Row = { row: HTMLElement; show(session: Session): void };

function bind<T>({ row, show }: Field<T>, valueOf: (session: Session) => T | undefined): Row {
  return {
    row,
    show(session) {
      const value = valueOf(session);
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

  async function setBackend(backend: Backend): Promise<void> {
    if (backend === 'cpu' || (await findGpu(true, true))) await player.runWith({ backend });
    else player.refresh();
  }

  const backends: [Backend, string][] = [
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
    bind(listField('back end', backends, setBackend), ({ machine }) => machine.backend),
    bind(
      listField('steps a frame', paces, (steps) => (player.stepsAFrame = Number(steps))),
      () => String(player.stepsAFrame),
    ),
  ];
}

function liveRows({ wishes }: Player): Row[] {
  const gravityRow = (axis: 0 | 1): Row =>
    bind(
      numberField({ label: `gravity ${'xy'[axis]}` }, (value, act) => {
        const gravity = ({ settings }: Session): Vector => settings.gravity.with(axis, value) as Vector;
        wishes.set((session) => ({ gravity: gravity(session) }), act);
      }),
      ({ settings }) => settings.gravity[axis],
    );
  const frictionRow = (key: 'friction' | 'rollingFriction', label: string): Row =>
    bind(
      numberField({ label, least: 0, slider: () => [0, 1], live: true, step: 0.05 }, (value, act) =>
        wishes.set({ [key]: value }, act),
      ),
      ({ settings }) => (settings.contact === 'soft' ? settings[key] : undefined),
    );
  return [
    gravityRow(0),
    gravityRow(1),
    bind(
      numberField(
        { label: 'restitution', least: 0, most: 1, slider: () => [0, 1], live: true, step: 0.05 },
        (restitution, act) => wishes.set({ restitution }, act),
      ),
      ({ settings }) => settings.restitution,
    ),
    frictionRow('friction', 'friction'),
    frictionRow('rollingFriction', 'rolling friction'),
    bind(
      numberField({ label: 'dt', positive: true, words: { auto: () => wishes.set({ dt: 'auto' }) } }, (dt) =>
        wishes.set({ dt }),
      ),
      ({ settings }) => settings.dt,
    ),
    bind(
      checkField('automatic dt', (on) => wishes.set(({ settings }) => ({ dt: on ? 'auto' : settings.dt }))),
      ({ settings }) => settings.autoDt,
    ),
  ];
}

const wallRows = ({ wishes }: Player): Row[] =>
  (Object.keys(SIDES) as Side[]).map((side) => {
    const [label, across] = SIDES[side];
    return bind(
      listField(label, WALL_KINDS, (kind) =>
        wishes.set((session) => ({ walls: { [side]: wallOfKind(kind, side, session) } })),
      ),
      ({ settings: { box, walls } }) =>
        box[across ? 'x' : 'y'] === 'wall' ? kindOfWall(walls[side]) : undefined,
    );
  });

function discRows(player: Player): Row[] {
  const option = (
    key: 'count' | 'packing' | 'spread' | 'temperature' | 'seed',
    options: Partial<NumberOptions>,
    usual: (session: Session) => number | undefined,
  ): Row =>
    bind(
      numberField({ label: key, ...options }, (value) => {
        void player.restart((recipe) => ({ recipe: withOptions(recipe, { [key]: value }) }));
      }),
      (session) => (session.recipe.checkpoint ? undefined : (session.recipe.options[key] ?? usual(session))),
    );
  const defaults = ({ recipe: { preset } }: Session): (typeof presets.gas)['defaults'] | undefined =>
    preset && presets[preset].defaults;
  const hasFill = ({ recipe: { preset, scene } }: Session): boolean =>
    !!(preset ? presets[preset]({ count: 1 }) : scene)?.fill;
  const packing = { positive: true, most: 1, step: 0.05 };
  const packings = (): Vector => [0.01, densestSlid(player.session?.settings.walls)];
  const spread = { label: 'size spread', least: 0, most: WIDEST_SPREAD, step: 0.1 };
  return [
    option('count', { whole: true, least: 1, most: LIMITS.discs }, (session) => defaults(session)?.count),
    option('packing', { ...packing, slider: packings }, (session) => defaults(session)?.packing),
    option('spread', { ...spread, slider: () => [0, WIDEST_SPREAD] }, (session) =>
      hasFill(session) ? 0 : undefined,
    ),
    option(
      'temperature',
      { least: 0 },
      (session) =>
        defaults(session)?.temperature ?? (session.census.count > 0 ? session.census.temperature : undefined),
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
  const edit = (change: (scene: Recipe['scene']) => Partial<Scene>): void =>
    void player.restart((recipe) => ({
      recipe: { ...recipe, scene: { ...recipe.scene, ...change(recipe.scene) } },
    }));
  const sample = (change: Scene['stochastic']): void =>
    edit((scene) => ({ stochastic: { ...scene?.stochastic, ...change } }));
  const of = <K extends 'neighbors' | 'stochastic'>(
    method: K,
    session: Session,
  ): Session['settings'][K] | undefined =>
    !session.recipe.checkpoint && session.lanes.some((lane) => lane.method === method)
      ? session.settings[method]
      : undefined;
  return [
    bind(
      numberField({ label: 'skin', least: 0 }, (skin) => edit(() => ({ neighbors: { skin } }))),
      (session) => of('neighbors', session)?.skin,
    ),
    bind(
      numberField({ label: 'coefficient', least: 0 }, (coefficient) => sample({ coefficient })),
      (session) => [of('stochastic', session)?.coefficient].find((value) => value !== 'kinetic'),
    ),
    bind(
      checkField('kinetic rate', (on) => sample({ coefficient: on ? 'kinetic' : USUAL_COEFFICIENT })),
      (session) => of('stochastic', session) && session.settings.stochastic.coefficient === 'kinetic',
    ),
    bind(
      numberField({ label: 'cell size', positive: true }, (cellSize) => sample({ cellSize })),
      (session) => of('stochastic', session)?.cellSize,
    ),
  ];
}

/** Returns the function that shows a run's values. */
export function connectControls(pane: HTMLElement, player: Player): (session: Session) => void {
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
  return (session) => {
    for (const { folder, rows } of groups) {
      for (const row of rows) row.show(session);
      folder.hidden = rows.every(({ row }) => row.hidden);
    }
  };
}
