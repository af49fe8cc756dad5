// A run as a scene that says where it stood, and back.
import type { Scene } from '../../index.js';
import { takeActs, withActs } from './acts.js';
import type { Link, Position } from './link.js';
import { sceneOf, type Plan, type Recipe } from './recipe.js';

export function savedScene({ recipe, acts, methods, step = 0, hash, rules }: Plan & Position): Scene {
  const saved = { step, hash, rules, acts: acts.map(({ length }) => length) };
  return { ...sceneOf(withActs(recipe, acts)), method: methods[0], saved };
}

/** The page keeps a scene's `method` and `saved` outside its recipe, as a link does. */
export function linkOfScene(recipe: Recipe): Link {
  const { method, saved: { acts, ...position } = { acts: [] }, ...scene } = recipe.scene ?? {};
  return { ...takeActs({ ...recipe, scene }, acts), methods: method && [method], ...position };
}
