// Runs that an earlier release of the page has left in the browser's storage.
import { migrateRecipe, type Recipe } from './link.js';

interface StoredRun {
  recipe: Recipe;
  rules?: number;
}

/** In today's form. It keeps its stamp, and a checkpoint in it is migrated when it is opened. */
export function migrateStoredRun<Run extends StoredRun>(run: Run): Run {
  // A preset's options could choose the physics.
  const { rules = run.rules, ...options }: Recipe['options'] & { rules?: number } = run.recipe.options;
  return { ...run, recipe: migrateRecipe({ ...run.recipe, options }, rules) };
}
