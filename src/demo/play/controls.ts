// The settings pane. What an event can set changes live; the rest starts the run again.
import { Pane, type BindingParams, type FolderApi } from 'tweakpane';
import { METHODS, presets, type Method } from '../../index.js';
import { WIDEST_SPREAD } from '../link/link.js';
import type { Backend, Recipe } from '../link/recipe.js';
import type { Player } from '../run/player.js';
import type { Session } from '../run/session.js';
import { findAll } from '../ui/dom.js';
import { METHOD_NAMES, rounded } from '../ui/format.js';
import { complain, dismiss } from '../ui/notices.js';
import { plainNumber } from './typed.js';

const START = {
  method: 'grid' as Method,
  beside: 'none' as Method | 'none',
  backend: 'cpu' as Backend,
  count: 1,
  packing: 0.3,
  spread: 0,
  temperature: 1,
  seed: 1,
  gravityX: 0,
  gravityY: 0,
  restitution: 1,
  dt: 1,
  stepsAFrame: 0,
  skin: 0,
  kinetic: false,
  coefficient: 7.5,
  cellSize: 1,
};
type Values = typeof START;
type Key = keyof Values;

function valuesOf({ plan, machine, census, settings, lanes }: Session): Omit<Values, 'stepsAFrame'> {
  const { preset, options } = plan.recipe;
  const { packing, temperature } = preset ? presets[preset].defaults : lanes[0].report.measurement;
  const { coefficient, cellSize } = settings.stochastic;
  return {
    method: plan.methods[0],
    beside: plan.methods[1] ?? 'none',
    backend: machine.backend,
    count: census.count,
    packing: options.packing ?? packing,
    spread: options.spread ?? 0,
    temperature: options.temperature ?? temperature,
    seed: settings.seed,
    gravityX: settings.gravity[0],
    gravityY: settings.gravity[1],
    restitution: settings.restitution,
    dt: settings.dt,
    skin: settings.neighbors.skin,
    kinetic: coefficient === 'kinetic',
    coefficient: coefficient === 'kinetic' ? START.coefficient : coefficient,
    cellSize,
  };
}

const liveValuesOf = ({ settings: { gravity, restitution, dt } }: Session): string =>
  String([gravity, restitution, dt]);

/** Which controls mean nothing for this run. */
function idleKeys({ plan: { recipe, methods } }: Session, kinetic: boolean): Key[] {
  const { preset, checkpoint, scene } = recipe;
  const idle: [boolean, ...Key[]][] = [
    [!preset, 'count', 'packing'],
    [preset ? !presets[preset]({ count: 1 }).fill : !scene?.fill, 'spread'],
    [!!checkpoint, 'temperature', 'seed'],
    [!!checkpoint || !methods.includes('neighbors'), 'skin'],
    [!!checkpoint || !methods.includes('stochastic'), 'kinetic', 'coefficient', 'cellSize'],
    [kinetic, 'coefficient'],
  ];
  return idle.flatMap(([applies, ...keys]) => (applies ? keys : []));
}

const METHOD_OPTIONS = Object.fromEntries(METHODS.map((method) => [METHOD_NAMES[method], method]));
const STEP_OPTIONS = [0, 1, 2, 5, 10, 20, 50, 100, 200].map((value) => ({
  text: String(value || 'To suit'),
  value,
}));
const WHOLE = { step: 1, format: (value: number) => String(Math.round(value)) };
const ANY_SIZE = { format: (value: number) => String(rounded(value, 4)) };

function tidyField({ target }: Event, label: string, isWhole: boolean): void {
  if (!(target instanceof HTMLInputElement) || target.type !== 'text') return;
  dismiss('error');
  try {
    target.value = plainNumber(target.value, label, isWhole);
  } catch (error) {
    target.value = ''; // so that Tweakpane puts the old value back
    complain(error);
  }
}

export class Controls {
  private readonly values = { ...START };
  private readonly pane: Pane;
  private readonly bindings = new Map<Key, { disabled: boolean }>();
  /** Tweakpane tells of the page's own updates as it does of the visitor's. */
  private updating = false;
  private shown = '';

  constructor(
    container: HTMLElement,
    private readonly player: Player,
  ) {
    this.pane = new Pane({ container });
    this.addRun(this.pane.addFolder({ title: 'Run' }));
    this.addLive(this.pane.addFolder({ title: 'Live' }));
    this.addScene(this.pane.addFolder({ title: 'Discs' }));
    this.addTuning(this.pane.addFolder({ title: 'Method settings', expanded: false }));
  }

  /** Shows what the scene's own events change, and otherwise leaves the controls to the visitor. */
  follow(session: Session): void {
    if (liveValuesOf(session) !== this.shown) this.show(session);
  }

  show(session: Session): void {
    this.shown = liveValuesOf(session);
    this.updating = true;
    Object.assign(this.values, valuesOf(session));
    this.pane.refresh();
    const idle = idleKeys(session, this.values.kinetic);
    for (const [key, binding] of this.bindings) binding.disabled = idle.includes(key);
    this.updating = false;
  }

  /** A change that restarts the run waits until a drag has ended. */
  private add(
    folder: FolderApi,
    key: Key,
    params: BindingParams & { label: string },
    apply: () => void,
    live = false,
  ): void {
    const binding = folder.addBinding(this.values, key, params);
    binding.on('change', ({ last }) => !this.updating && (live || last) && apply());
    for (const control of findAll('input, select, [tabindex="0"]', binding.element)) {
      control.ariaLabel = params.label;
      if (control.matches('div')) control.tabIndex = -1; // the slider's own field serves the keyboard
    }
    // While capturing, which is before Tweakpane reads the field.
    binding.element.addEventListener(
      'change',
      (event) => tidyField(event, params.label, 'step' in params),
      true,
    );
    this.bindings.set(key, binding);
  }

  private edit(change: (recipe: Recipe) => Partial<Recipe>): void {
    void this.player.restart((recipe) => ({ recipe: { ...recipe, ...change(recipe) } }));
  }

  private addRun(folder: FolderApi): void {
    const { values, player } = this;
    const setMethods = (): void => {
      const methods = [...new Set([values.method, values.beside])].filter((method) => method !== 'none');
      void player.restart(() => ({ methods }));
    };
    this.add(folder, 'method', { label: 'method', options: METHOD_OPTIONS }, setMethods);
    this.add(
      folder,
      'beside',
      { label: 'beside it', options: { Nothing: 'none', ...METHOD_OPTIONS } },
      setMethods,
    );
    this.add(folder, 'backend', { label: 'back end', options: { GPU: 'gpu', CPU: 'cpu' } }, () => {
      void player.restart(() => ({ backend: values.backend }));
    });
    this.add(folder, 'stepsAFrame', { label: 'steps a frame', options: STEP_OPTIONS }, () => {
      player.stepsAFrame = values.stepsAFrame;
    });
  }

  private addLive(folder: FolderApi): void {
    const { values, player } = this;
    const setGravity = (): void =>
      player.set({ gravity: [rounded(values.gravityX, 4), rounded(values.gravityY, 4)] });
    const gravity = { ...ANY_SIZE, pointerScale: 0.001, keyScale: 0.01 };
    this.add(folder, 'gravityX', { label: 'gravity x', ...gravity }, setGravity, true);
    this.add(folder, 'gravityY', { label: 'gravity y', ...gravity }, setGravity, true);
    this.add(
      folder,
      'restitution',
      { label: 'restitution', min: 0, max: 1, keyScale: 0.05 },
      () => player.set({ restitution: rounded(values.restitution) }),
      true,
    );
    this.add(
      folder,
      'dt',
      { label: 'dt', ...ANY_SIZE, pointerScale: 0.0002, keyScale: 0.005 },
      () => player.set({ dt: rounded(values.dt, 4) }),
      true,
    );
  }

  private addScene(folder: FolderApi): void {
    const option = (key: Key & keyof Recipe['options'], params: BindingParams & { label: string }): void =>
      this.add(folder, key, params, () => {
        const value = this.values[key];
        this.edit(({ options }) => ({
          options: { ...options, [key]: 'step' in params ? value : rounded(value, 4) },
        }));
      });
    option('count', { label: 'count', ...WHOLE, pointerScale: 100, keyScale: 1000 });
    option('packing', { label: 'packing', min: 0.001, max: 0.88, keyScale: 0.05 });
    option('spread', { label: 'size spread', min: 0, max: WIDEST_SPREAD, keyScale: 0.1 });
    option('temperature', { label: 'temperature', ...ANY_SIZE });
    option('seed', { label: 'seed', ...WHOLE });
  }

  private addTuning(folder: FolderApi): void {
    const { values } = this;
    this.add(folder, 'skin', { label: 'skin', ...ANY_SIZE, pointerScale: 0.01, keyScale: 0.1 }, () =>
      this.edit(({ scene }) => ({ scene: { ...scene, neighbors: { skin: rounded(values.skin, 4) } } })),
    );
    const sampling = (change: object): void =>
      this.edit(({ scene }) => ({ scene: { ...scene, stochastic: { ...scene?.stochastic, ...change } } }));
    const setCoefficient = (): void =>
      sampling({ coefficient: values.kinetic ? 'kinetic' : rounded(values.coefficient, 4) });
    this.add(folder, 'coefficient', { label: 'coefficient', ...ANY_SIZE }, setCoefficient);
    this.add(folder, 'kinetic', { label: 'kinetic rate' }, setCoefficient);
    this.add(folder, 'cellSize', { label: 'cell size', ...ANY_SIZE }, () =>
      sampling({ cellSize: rounded(values.cellSize, 4) }),
    );
  }
}
