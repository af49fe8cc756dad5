// The address after the #. docs/page.md lists its keys, which every later release must read.
import * as v from 'valibot';
import {
  LIMITS,
  METHODS,
  parseScene,
  presets,
  type BenchResult,
  type ColorBy,
  type Method,
  type PresetName,
  type Scene,
} from '../../index.js';
import { migrateLink } from '../../migrate/link.js';
import { grouped } from '../ui/format.js';
import { takeActs, withActs } from './acts.js';
import { isBulky, sceneOf, toJson, type Act, type BackendChoice, type Recipe } from './recipe.js';

export const VIEWS = ['play', 'learn', 'compare'] as const;
export type ViewName = (typeof VIEWS)[number];

/** In characters. It also bounds what a packed scene can unpack to. */
export const LONGEST_LINK = 32_000;

/** What can be drawn over the discs. */
export const OVERLAYS = ['none', 'density', 'temperature', 'flow', 'chains'] as const;
export type Overlay = (typeof OVERLAYS)[number];

/** Where the sender's run stood. */
export interface Position {
  step?: number;
  hash?: string;
  rules?: number;
}

export interface Link extends Position {
  view?: ViewName;
  recipe: Recipe;
  acts?: Act[];
  methods?: Method[];
  backend?: BackendChoice;
  color?: ColorBy;
  overlay?: Overlay;
  /** The disc that Learn follows. */
  disc?: number;
  /** What Compare has timed. The tab keeps it, and no address does. */
  timing?: BenchResult;
  paused?: boolean;
  /** In place of all the above: the run's name in this browser's storage. */
  stored?: string;
}

type Text<T> = v.GenericSchema<string, T>;

const oneOf = <const T extends string>(options: readonly T[]): Text<T> =>
  v.pipe(v.string(), v.toLowerCase(), v.picklist(options, `one of ${options.join(', ')}`));
const toNumber = v.transform((text: string) => (text.trim() ? Number(text) : NaN));
const decimal: Text<number> = v.pipe(v.string(), toNumber, v.number('a number'), v.finite('a number'));
const between = (least: number, most: number, what: string, step = 0): Text<number> => {
  const fits = (value: number): boolean => value >= least && value <= most && (!step || value % step === 0);
  return v.pipe(v.string(), toNumber, v.check(fits, what));
};
const whole = (least: number, most: number): Text<number> =>
  between(least, most, `a whole number from ${least} to ${grouped(most)}`, 1);
const list = <T>(item: Text<T>, least: number, most: number, what: string): Text<T[]> =>
  v.pipe(
    v.string(),
    v.transform((text) => text.split(',')),
    v.minLength(least, what),
    v.maxLength(most, what),
    v.array(item),
  );

export const WIDEST_SPREAD = 0.8;

const optionKeys = {
  count: whole(1, LIMITS.discs),
  seed: whole(0, Number.MAX_SAFE_INTEGER),
  packing: decimal,
  spread: between(0, WIDEST_SPREAD, `a number from 0 to ${WIDEST_SPREAD}`),
  temperature: decimal,
  dt: v.union([oneOf(['auto']), decimal], 'a number or auto') as Text<number | 'auto'>,
  restitution: decimal,
  friction: decimal,
  gravity: list(decimal, 2, 2, 'two numbers, such as 0,-1') as Text<[number, number]>,
};
const keys = {
  view: oneOf(VIEWS),
  preset: oneOf(Object.keys(presets) as PresetName[]),
  ...optionKeys,
  methods: list(oneOf(METHODS), 1, METHODS.length, `at most ${METHODS.length} methods`),
  backend: oneOf(['auto', 'gpu', 'cpu']),
  color: oneOf(['speed', 'type', 'collision', 'order']),
  overlay: oneOf(OVERLAYS),
  disc: whole(0, LIMITS.discs),
  paused: oneOf(['0', '1']),
  rules: whole(1, 2 ** 31),
  step: whole(0, LIMITS.step),
  hash: v.pipe(v.string(), v.toLowerCase(), v.regex(/^[\da-f]{16}$/, '16 hexadecimal digits')),
  file: v.string(),
  stored: v.string(),
  acts: list(whole(0, LONGEST_LINK * 1000), 1, LONGEST_LINK, 'a list of counts'),
  scene: v.string(),
};

/** Of the sentence that a link stood in, which mail and chat programs take for a part of it. No value ends in these. */
const PUNCTUATION = /([.,;:!?)\]>'"]|%(22|27|29|3E|5D)){1,8}$/i;

const quoted = (text: string): string => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}...` : text);

const through = (bytes: BlobPart, stream: GenericTransformStream): Response =>
  new Response(new Blob([bytes]).stream().pipeThrough(stream));

/** Deflate has a checksum, so a damaged scene is never taken for another. */
async function pack(scene: Partial<Scene>): Promise<string> {
  const bytes = new Uint8Array(await through(toJson(scene), new CompressionStream('deflate')).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

async function unpack(text: string): Promise<Partial<Scene>> {
  try {
    if (text.startsWith('{')) return JSON.parse(text);
    const bytes = Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (c) =>
      c.charCodeAt(0),
    );
    return { ...(await through(bytes, new DecompressionStream('deflate')).json()) };
  } catch {
    throw new Error("The link's scene is damaged or cut short: ask for the whole link again.");
  }
}

function fieldsOf(address: string): { [Key in keyof typeof keys]?: v.InferOutput<(typeof keys)[Key]> } {
  if (address.length > LONGEST_LINK)
    throw new Error(`The link is longer than ${grouped(LONGEST_LINK)} characters.`);
  const fields: Record<string, unknown> = {};
  // A plus stands for a space, except in an exponent.
  const query = address
    .replace(/^#/, '')
    .replace(PUNCTUATION, '')
    .replace(/(?<=\de)\+/gi, '%2B');
  for (const [given, text] of new URLSearchParams(query)) {
    const key = given.toLowerCase().replace(/^method$/, 'methods');
    if (!Object.hasOwn(keys, key)) throw new Error(`The link has the unknown key ${quoted(given)}.`);
    if (key in fields) throw new Error(`The link has ${key} twice.`);
    const result = v.safeParse(keys[key as keyof typeof keys], text);
    if (!result.success)
      throw new Error(`The link's ${key} must be ${result.issues[0].message}, not ${quoted(text)}.`);
    fields[key] = result.output;
  }
  return fields;
}

/** Rejects with one sentence that names what is wrong. A recipe with no preset or scene is left to the view. */
export async function readLink(address: string): Promise<Link> {
  const { view, preset, methods, backend, color, overlay, disc, paused, step, hash, ...fields } =
    fieldsOf(address);
  const { file, stored, scene, acts: counts, rules: stamp, ...options } = fields;
  if (file !== undefined)
    throw new Error(
      `The link's run came from the file ${quoted(file)}, which a link cannot hold: open that file.`,
    );
  const given: Recipe = { preset, options, scene: scene === undefined ? undefined : await unpack(scene) };
  const isPacked = scene !== undefined && !scene.startsWith('{');
  const { recipe, rules, acts } = migrateLink({
    recipe: given,
    rules: stamp,
    acts: counts,
    step,
    hash,
    isPacked,
  });
  if (recipe.scene && !preset) {
    if (options.count !== undefined || options.packing !== undefined)
      throw new Error('The link has a count or a packing for its scene, and only a preset takes those.');
    parseScene(sceneOf(recipe));
  }
  const own = METHODS.find((method) => method === recipe.scene?.method);
  if (own) delete recipe.scene!.method;
  return {
    ...{ view, color, overlay, disc, rules, step, hash, stored },
    ...takeActs(recipe, acts),
    methods: methods ? [...new Set(methods)] : own && [own],
    backend: backend === 'auto' ? undefined : backend,
    paused: paused && paused === '1',
  };
}

/** Gives nothing where the run does not fit a link. */
export async function writeLink(link: Link): Promise<string | undefined> {
  const { view, recipe, acts = [], paused, ...rest } = link;
  if (isBulky(recipe)) return undefined;
  const { preset, options, scene = {} } = withActs(recipe, acts);
  const fields = {
    ...{ view, preset, ...options, ...rest, timing: undefined },
    // A link with a step pauses there, and one without runs, unless it says otherwise.
    paused: paused === (rest.step === undefined) ? Number(paused) : undefined,
    acts: scene.events && (acts.map((act) => act.length).join() || 0),
    scene: Object.keys(scene).length > 0 ? await pack(scene) : undefined,
  };
  const pairs = Object.entries(fields).filter(([, value]) => value !== undefined);
  // Other programs would take a plus, as in 1e+21, for a space.
  const address = `#${pairs.map(([key, value]) => `${key}=${String(value).replaceAll('+', '')}`).join('&')}`;
  return address.length > LONGEST_LINK ? undefined : address;
}
