// Choosing a scene, by name or from the gallery, and the words about the one that runs.
import { presets, type ColorBy, type PresetName, type Scene } from '../../index.js';
import type { Overlay } from '../link/link.js';
import type { Plan, Recipe } from '../link/recipe.js';
import { backendFor } from '../run/backend.js';
import type { Run } from '../run/run.js';
import { choice, element, find, setText } from '../ui/dom.js';
import { counted } from '../ui/format.js';
import { realTimeCount } from './capacity.js';

/** These only gain from more discs. The others would take too long to show their point. */
const SCALING: PresetName[] = ['gas', 'cooling', 'shock-tube', 'wind-tunnel'];

/** Soft contacts take dozens of steps a frame, and more grains than this would fall in slow motion. */
const GRAINS_ON_A_CPU = 900;

/** These have a button beside the picture. The gallery has all. */
const WITH_BUTTON: string[] = [
  ...['gas', 'mixing', 'brownian', 'cooling', 'crystal', 'atmosphere', 'pile', 'shaker', 'piston'],
  ...['shock-tube', 'heat-flow', 'wind-tunnel', 'hopper', 'galton', 'billiards'],
];

/** For building in. It is no preset, as it has no count. */
export const EMPTY_BOX: Scene = {
  box: { width: 52, height: 48 },
  gravity: [0, -1],
  restitution: 0.4,
  contact: 'soft',
  friction: 0.5,
  rollingFriction: 0.2,
  expect: { count: 2000, radius: [0.4, 0.5] },
};

const SANDBOX = {
  title: 'Sandbox',
  description:
    'Draw walls, place pegs, emitters and sinks, and pour grains. Copy link sends it all to a friend, who sees it happen exactly as you did.',
};

const isSandbox = ({ recipe: { preset, file }, initial }: Run): boolean =>
  !preset && !file && initial.count === 0;

/** Where the usual look would hide what the description promises. */
const LOOKS: Partial<Record<PresetName, { color?: ColorBy; overlay?: Overlay }>> = {
  'wind-tunnel': { color: 'speed', overlay: 'density' },
  reaction: { color: 'type' },
  'force-chains': { overlay: 'chains' },
  'shock-tube': { color: 'speed', overlay: 'temperature' },
};

/** `scripts/screenshot.mjs --gallery` makes them. */
const PICTURES = import.meta.glob<string>('../gallery/*.webp', {
  eager: true,
  query: '?no-inline',
  import: 'default',
});

export function usualLook(run: Run): { color: ColorBy; overlay: Overlay } {
  const [{ preset }, { types, count }] = [run.recipe, run.initial];
  return {
    color: types.length > 1 || (!preset && count === 0) ? 'type' : 'speed',
    overlay: 'none',
    ...(preset && LOOKS[preset]),
  };
}

/** Another scene with the methods in use, but for the stochastic one where it lacks what the scene has. */
export function starting(plan: Plan, recipe: Recipe): Plan {
  const scene = recipe.preset ? presets[recipe.preset]({ count: 1 }) : recipe.scene!;
  const needsPairs =
    scene.friction ||
    scene.interactions?.some(({ lennardJones }) => lennardJones) ||
    scene.fill?.some(({ chain }) => chain) ||
    scene.obstacles?.some(({ passes }) => passes);
  const methods = plan.methods.filter((method) => !needsPairs || method !== 'stochastic');
  return { ...plan, recipe, methods: methods.length > 0 ? methods : ['grid'] };
}

async function countFor({ methods, backend }: Plan, preset: PresetName): Promise<number> {
  const { count } = presets[preset].defaults;
  if (SCALING.includes(preset) && methods.length === 1 && methods[0] !== 'brute')
    return realTimeCount(await backendFor(backend));
  const isSlow = presets[preset]({ count: 1 }).friction && !(await backendFor(backend)).gpu;
  return isSlow ? Math.min(count, GRAINS_ON_A_CPU) : count;
}

/** The preset at the size that suits this machine, unless the plan has a count. */
export async function sized(plan: Plan, preset: PresetName): Promise<Plan> {
  const { options } = plan.recipe;
  const count = options.count ?? (await countFor(plan, preset));
  return starting(plan, { preset, options: { count, seed: 1, ...options } });
}

function connectGallery(open: (name: PresetName) => void): void {
  const gallery = find<HTMLDialogElement>('#gallery');
  const cards = Object.entries(presets).map(([value, { title, description }]) => {
    const src = PICTURES[`../gallery/${value}.webp`];
    const picture = src ? element('img', { loading: 'lazy', alt: '', src }) : '';
    return element('button', { value }, picture, element('b', {}, title), element('small', {}, description));
  });
  find('.cards', gallery).append(...cards);
  choice<PresetName>(find('.cards', gallery), (name) => {
    gallery.close();
    open(name);
  });
  find('#show-gallery').onclick = () => gallery.showModal();
}

/** Returns the function that shows which scene runs. */
export function connectScenes(
  open: (name: PresetName) => void,
  resize: (count: number) => void,
): (run: Run) => void {
  const row = find('#presets');
  for (const [value, { title, description }] of Object.entries(presets))
    if (WITH_BUTTON.includes(value)) row.append(element('button', { value, title: description }, title));
  const markPreset = choice(row, open);
  const markCount = choice(find('#counts'), (count) => resize(Number(count)));
  connectGallery(open);

  return (run) => {
    const {
      recipe: { preset, file, options },
      initial,
    } = run;
    markPreset(preset);
    markCount(String(options.count ?? initial.count));
    find('#counts').hidden = !preset;
    // On a phone the presets are one row that scrolls.
    const button = row.querySelector<HTMLElement>('[aria-pressed=true]');
    if (button) row.scrollLeft = button.offsetLeft - (row.clientWidth - button.offsetWidth) / 2;
    const source = file ? 'from your file' : 'in a scene that is no preset';
    const { title, description } = preset
      ? presets[preset]
      : isSandbox(run)
        ? SANDBOX
        : { title: file ?? 'Own scene', description: `${counted(initial.count, 'disc')} ${source}.` };
    setText(find('#title'), title);
    setText(find('#description'), description);
  };
}
