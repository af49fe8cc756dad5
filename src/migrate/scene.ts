// Scenes of earlier releases. Versions 1 and 2 could choose their physics with `rules`.

export const SCENE_VERSION = 3;

const isOld = (number: unknown): boolean => number === 1 || number === 2;

/**
 * In today's form, with an old `version` that tells which defaults it had: those of its `rules`, if it names any.
 * What no release took is left to be refused.
 */
export function migrateScene<Json>(stored: Json): Json {
  if (typeof stored !== 'object' || stored === null || !('rules' in stored)) return stored;
  const { rules, ...scene } = stored as { rules: unknown; version?: unknown };
  if (rules === undefined) return scene as Json;
  return isOld(rules) && isOld(scene.version ?? rules) ? ({ ...scene, version: rules } as Json) : stored;
}
