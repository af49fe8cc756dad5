// The visitor's acts. The page keeps them apart from the scene's own events; a link, a file and a command have one list.
import { parseScene, presets, type Change, type SceneEvent } from '../../index.js';
import { sceneOf, toJson, type Act, type Plan, type Recipe } from './recipe.js';

/** The address is rewritten all through a stroke, and a scene may take long to make or to check. */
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

/** For starting again: what the acts set or built stays as it last stood, and what they did to the discs is gone. */
export function afresh(plan: Plan): Plan {
  const { recipe } = plan;
  const changes = plan.acts.flat().map(({ set }) => set);
  const lasting: Change = Object.assign({}, ...changes);
  delete lasting.forces;
  // A wall keeps the settings that a change does not name.
  if (lasting.walls) {
    const all = [recipe.checkpoint ? {} : sceneOf(recipe), ...changes].flatMap(({ walls = {} }: Change) =>
      Object.entries(walls),
    );
    const walls: Record<string, object> = (lasting.walls = {});
    for (const [side, wall] of all) walls[side] = { ...walls[side], ...wall };
  }
  if (Object.keys(lasting).length === 0) return { ...plan, acts: [] };
  if (recipe.checkpoint) return { ...plan, acts: [[{ step: 0, set: lasting }]] };
  const [options, scene] = [{ ...recipe.options }, { ...recipe.scene }];
  for (const [key, value] of Object.entries(lasting)) {
    delete scene[key as keyof Change];
    Object.assign(['dt', 'gravity', 'restitution', 'friction'].includes(key) ? options : scene, {
      [key]: value,
    });
  }
  return { ...plan, recipe: { ...recipe, options, scene }, acts: [] };
}

/**
 * For a plan from `afresh` whose discs find no room among what was built `before`: they are placed as they were then,
 * and the obstacles come down on them at step 0.
 */
export function builtLate(plan: Plan, before: Plan): Plan | undefined {
  const { obstacles, ...scene } = plan.recipe.scene ?? {};
  if (!obstacles || !before.acts.flat().some(({ set }) => set.obstacles === obstacles)) return undefined;
  const own = before.recipe.scene?.obstacles;
  const recipe = { ...plan.recipe, scene: own ? { ...scene, obstacles: own } : scene };
  return { ...plan, recipe, acts: [[{ step: 0, set: { obstacles } }]] };
}

/** The keys that hold places, which mean nothing once a preset has another size. */
const PLACED = ['box', 'obstacles', 'forces', 'emitters', 'sinks'];

export function withOptions(recipe: Recipe, options: Recipe['options']): Recipe {
  const resized = 'count' in options || 'packing' in options;
  const kept = Object.entries(recipe.scene ?? {}).filter(([key]) => !resized || !PLACED.includes(key));
  return { ...recipe, options: { ...recipe.options, ...options }, scene: Object.fromEntries(kept) };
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
  if (on) return withOptions(plain, { friction: USUAL_FRICTION, ...(recipe.preset && { dt: 'auto' }) });
  return { ...withOptions(plain, { friction: 0 }), scene: { ...plain.scene, rollingFriction: 0 } };
}
