// What a run starts from, and how large it is.
import { limitsFor } from '../backends/gpu/sizes.js';
import { badInput, type Warning } from '../core/errors.js';
import type { Method } from '../core/methods.js';
import { readCheckpoint } from '../io/checkpoint.js';
import { changedDefaults } from '../migrate/defaults.js';
import { buildState } from '../scene/build.js';
import { defaultsIn } from '../scene/defaults.js';
import { cannotSample, unsampledKeyIn } from '../scene/forces/ranged.js';
import { contactOf } from '../scene/laws/soft.js';
import { checkedCount } from '../scene/particles.js';
import { parseScene, type Scene } from '../scene/schema.js';
import type { State } from '../scene/state.js';
import { assertHostHolds } from './host-memory.js';

/** A scene, or a checkpoint from `save()`. */
export type Source = Scene | Uint8Array | ArrayBuffer;

/** A source whose count is known before the costly part of building it. */
export interface CheckedSource {
  count: number;
  soft: boolean;
  /** The key of anything else that the stochastic method cannot follow. */
  unsampled?: string;
  /** Its own, which `build` takes unless it is given another. With none, the run chooses. */
  method?: Method;
  build(method?: Method): State;
}

const isSampled = (method: Method): boolean => method === 'stochastic';

function methodChanged(from: Method, to: Method): Warning[] {
  if (isSampled(from) === isSampled(to)) return [];
  const message = `The method has changed from ${from} to ${to}, which is another model of how discs collide.`;
  return [{ code: 'method-changed', message, key: 'method' }];
}

function resumed(stored: State, method?: Method): State {
  if (!method) return stored;
  const state = { ...stored, auto: { ...stored.auto, method: false } };
  const without = (code: string): Warning[] => state.warnings.filter((warning) => warning.code !== code);
  // A method that was only assumed cannot be said to change.
  if (state.warnings.some(({ code }) => code === 'method-assumed'))
    return { ...state, method, warnings: without('method-assumed') };
  const changes = methodChanged(state.method, method);
  if (changes.length === 0) return { ...state, method };
  // The stochastic method has a step of its own, so a review is due at once, to which the sums so far mean nothing.
  const { step } = state.clock;
  const review = state.review && { ...state.review, step, next: step, counted: {} };
  return { ...state, method, review, warnings: [...without('method-changed'), ...changes] };
}

export function checkSource(source: Source): CheckedSource {
  if (source instanceof Promise) throw badInput('The source is a promise: await it first.');
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    const state = readCheckpoint(source instanceof ArrayBuffer ? new Uint8Array(source) : source);
    const { discs, springs, method } = state;
    assertHostHolds(discs.count);
    return {
      count: discs.count,
      soft: springs !== undefined,
      unsampled: state.setup.bonds ? 'bonds' : unsampledKeyIn({ ...state.conditions, events: state.events }),
      method,
      build: (given) => resumed(state, given),
    };
  }
  const scene = parseScene(source);
  const [count, own] = [checkedCount(scene), scene.method];
  assertHostHolds(count);
  // The exact methods share one state.
  const built = new Map<boolean | undefined, State>();
  const unsampled = unsampledKeyIn(scene);
  const build = (named = own): State => {
    const kind = named && isSampled(named);
    if (unsampled && kind) throw cannotSample(unsampled);
    const state = built.get(kind) ?? buildState(scene, named);
    built.set(kind, state);
    const method = named ?? state.method;
    const warnings = [
      ...state.warnings,
      ...methodChanged(scene.method ?? method, method),
      ...changedDefaults(scene, () => defaultsIn(scene, state)),
    ];
    return { ...state, method, warnings };
  };
  return { count, soft: contactOf(scene) === 'soft', unsampled, method: own, build };
}

/** What to pass as `requiredLimits` when requesting a device for this scene. */
export function requiredLimits(source: Source): ReturnType<typeof limitsFor> {
  const { count, soft } = checkSource(source);
  return limitsFor(count, soft);
}
