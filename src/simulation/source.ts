// What a run starts from, and how large it is.
import { limitsFor } from '../backends/gpu/sizes.js';
import { badInput } from '../core/errors.js';
import type { Method } from '../core/methods.js';
import { readCheckpoint } from '../io/checkpoint.js';
import { buildState } from '../scene/build.js';
import { contactOf } from '../scene/laws/soft.js';
import { checkedCount } from '../scene/particles.js';
import { parseScene, type Scene } from '../scene/schema.js';
import type { State } from '../scene/state.js';
import { assertHostHolds } from './host-memory.js';

/** A scene, or a checkpoint from `save()`. */
export type Source = Scene | Uint8Array | ArrayBuffer;

/** A source whose count is known before the costly part of building it. */
export function checkSource(source: Source): { count: number; soft: boolean; build(method?: Method): State } {
  if (source instanceof Promise) throw badInput('The source is a promise: await it first.');
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    const state = readCheckpoint(source instanceof ArrayBuffer ? new Uint8Array(source) : source);
    assertHostHolds(state.discs.count);
    return { count: state.discs.count, soft: state.springs !== undefined, build: () => state };
  }
  const scene = parseScene(source);
  const count = checkedCount(scene);
  assertHostHolds(count);
  // The exact methods share one state. So does the stochastic one, where the scene leaves it nothing to choose.
  let shared: State | undefined;
  let own: State | undefined;
  const build = (method?: Method): State => {
    if (method !== 'stochastic') return (shared ??= buildState(scene));
    return shared && typeof scene.dt === 'number' ? shared : (own ??= buildState(scene, method));
  };
  return { count, soft: contactOf(scene) === 'soft', build };
}

/** What to pass as `requiredLimits` when requesting a device for this scene. */
export function requiredLimits(source: Source): ReturnType<typeof limitsFor> {
  const { count, soft } = checkSource(source);
  return limitsFor(count, soft);
}
