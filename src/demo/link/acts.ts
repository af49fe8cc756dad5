// The visitor's acts. The page keeps them apart from the scene's own events; a link, a file and a command have one list.
import { parseScene, presets, type Change, type Scene, type SceneEvent } from '../../index.js';
import { builtInNewBox } from './resize.js';
import { sceneOf, toJson, type Act, type Plan, type Recipe } from './recipe.js';

/** A cache: the address is rewritten all through a stroke, and a large scene takes long to make. */
const ownEvents = new WeakMap<Recipe, SceneEvent[]>();

/** The recipe whose scene replays these acts. */
export function withActs(recipe: Recipe, acts: Act[]): Recipe {
  if (acts.length === 0 || recipe.checkpoint) return recipe;
  if (!ownEvents.has(recipe)) ownEvents.set(recipe, sceneOf(recipe).events ?? []);
  return { ...recipe, scene: { ...recipe.scene, events: [...ownEvents.get(recipe)!, ...acts.flat()] } };
}

/** Undoes `withActs`, given how many events each act has. */
export function takeActs(recipe: Recipe, lengths: number[] = []): { recipe: Recipe; acts?: Act[] } {
  const taken = lengths.reduce((sum, length) => sum + length, 0);
  if (taken === 0) return { recipe };
  const { preset, options, scene: { events: all, ...scene } = {} } = recipe;
  const { events = [] } = parseScene({ box: { width: 1, height: 1 }, events: all });
  const [own, last] = [events.slice(0, -taken), events.slice(-taken) as Act];
  if (taken > events.length || !last.every(({ step }, k) => step >= (last[k - 1]?.step ?? 0)))
    throw new Error("The link's acts do not match the events of its scene: ask for the whole link again.");
  const acts = lengths.filter(Boolean).map((length) => last.splice(0, length));
  // A preset's own events must follow its options. Few have any, and making a large one takes long.
  const usual = preset && presets[preset]({ count: 1 }).events ? sceneOf({ preset, options }).events : [];
  if (toJson(own) !== toJson(usual)) Object.assign(scene, { events: own });
  return { recipe: { ...recipe, scene }, acts };
}

/** Objects merge down to that depth, and all else is replaced. */
function merged<T>(base: unknown, change: T, depth: number): T {
  if (depth === 0 || base?.constructor !== Object || change?.constructor !== Object) return change;
  const changed = Object.entries(change).map(([key, value]) => [
    key,
    merged(Reflect.get(base, key), value, depth - 1),
  ]);
  return { ...base, ...Object.fromEntries(changed) };
}

/** These have keys of their own in a link, where they can be read. */
const OPTIONS = ['dt', 'gravity', 'restitution', 'friction', 'temperature', 'seed'];

/** The recipe whose scene has this change, whose objects merge into the scene's own down to that depth. */
export function withChange(recipe: Recipe, change: object, depth = Infinity): Recipe {
  const [options, scene] = [{ ...recipe.options }, { ...recipe.scene }];
  for (const [key, value] of Object.entries(change) as [keyof Scene, unknown][]) {
    // Making a large scene takes long, and few changes need it.
    const whole = value?.constructor === Object ? merged(sceneOf(recipe)[key], value, depth) : value;
    delete scene[key];
    Object.assign(OPTIONS.includes(key) ? options : scene, { [key]: whole });
  }
  return { ...recipe, options, scene };
}

/** Each setting as the acts have left it. As in a run, a wall keeps the settings that a change does not name. */
export const lastSettings = (acts: Act[]): Change =>
  acts.flat().reduce<Change>((all, { set }) => merged(all, set, 3), {});

/** What the acts set or built stays as it last stood, and what they did to the discs is gone. */
export function forRestart(plan: Plan): Plan {
  const set = Object.fromEntries(Object.entries(lastSettings(plan.acts)).filter(([key]) => key !== 'forces'));
  if (Object.keys(set).length === 0) return { ...plan, acts: [] };
  if (plan.recipe.checkpoint) return { ...plan, acts: [[{ step: 0, set }]] };
  return { ...plan, recipe: withChange(plan.recipe, set, 2), acts: [] };
}

/**
 * For a plan from `forRestart` whose discs find no room among what was built `before`: they are placed as they were then,
 * and the obstacles come down on them at step 0.
 */
export function withLateObstacles(plan: Plan, before: Plan): Plan | undefined {
  const { obstacles, ...scene } = plan.recipe.scene ?? {};
  if (!obstacles || !before.acts.flat().some(({ set }) => set.obstacles === obstacles)) return undefined;
  const own = before.recipe.scene?.obstacles;
  const recipe = { ...plan.recipe, scene: own ? { ...scene, obstacles: own } : scene };
  return { ...plan, recipe, acts: [[{ step: 0, set: { obstacles } }]] };
}

export function withOptions(recipe: Recipe, changed: Recipe['options']): Recipe {
  const options = { ...recipe.options, ...changed };
  const isResized = recipe.preset && ('count' in changed || 'packing' in changed);
  const overrules = (key: string): boolean => key in changed || (!!isResized && key === 'fill');
  const scene = Object.fromEntries(Object.entries(recipe.scene ?? {}).filter(([key]) => !overrules(key)));
  return { ...recipe, options, scene: { ...scene, ...(isResized && builtInNewBox(recipe, options)) } };
}

const USUAL_FRICTION = 0.5;
const OF_CONTACTS = ['contact', 'contactTime', 'friction', 'rollingFriction', 'dt'];

/** With soft, rough contacts or with hard, smooth ones. Each kind needs its own `dt`. */
export function withFriction(recipe: Recipe, on: boolean): Recipe {
  const rest = <T extends object>(keys: T): T =>
    Object.fromEntries(Object.entries(keys).filter(([key]) => !OF_CONTACTS.includes(key))) as T;
  const plain = { ...recipe, options: rest(recipe.options), scene: rest(recipe.scene ?? {}) };
  const own = recipe.preset ? presets[recipe.preset]({ count: 1 }) : {};
  if ('friction' in own === on) return plain;
  if (on) return withOptions(plain, { friction: USUAL_FRICTION });
  return { ...withOptions(plain, { friction: 0 }), scene: { ...plain.scene, rollingFriction: 0 } };
}
