// Scenes of earlier releases. Versions 1 and 2 could choose their physics with `rules`.

export const SCENE_VERSION = 3;

/** In today's form. It keeps the `version` that it was stored with. Anything but an object is left to be refused. */
export function migrateScene<Json>(stored: Json): Json {
  if (typeof stored !== 'object' || stored === null || !('rules' in stored)) return stored;
  const { rules, ...scene } = stored;
  if (rules === undefined) return scene as Json;
  return rules === 1 || rules === 2 ? ({ version: rules, ...scene } as Json) : stored;
}
