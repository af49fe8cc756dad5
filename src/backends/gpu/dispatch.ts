import type { Shader } from './layout.js';
import type { Pipeline } from './pipelines.js';

export const MOST_WORKGROUPS = 65_535;
/** One dispatch counts the encoded steps, with a workgroup for each, so this is WebGPU's limit on workgroups. */
export const MOST_ENCODED_STEPS = MOST_WORKGROUPS;

/** A stage, ready to encode. */
export interface Dispatch {
  name: string;
  pipeline: Pipeline;
  bindGroup: GPUBindGroup;
  workgroups: [number, number];
  /** Whether it is one slice of a long job. A GPU's watchdog times a whole submit, so a slice ends one. */
  isSlice?: boolean;
}

/** Enough workgroups for `invocations`, as `number_of` in shaders/lib/invocation.wgsl counts them. */
export function covering(shader: Shader, invocations: number): [number, number] {
  const workgroups = Math.ceil(invocations / shader.constants.GROUP);
  const rows = Math.ceil(workgroups / MOST_WORKGROUPS);
  return [Math.ceil(workgroups / rows), rows];
}

export function encodeDispatches(
  encoder: GPUCommandEncoder,
  dispatches: Dispatch[],
  times = 1,
  descriptor?: GPUComputePassDescriptor,
): void {
  const pass = encoder.beginComputePass(descriptor);
  for (let k = 0; k < times; k++) {
    for (const { pipeline, bindGroup, workgroups } of dispatches) {
      pass.setPipeline(pipeline.compiled);
      pass.setBindGroup(0, bindGroup);
      pass.dispatchWorkgroups(workgroups[0], workgroups[1]);
    }
  }
  pass.end();
}

/** Splits dispatches after each slice. */
export function bySubmit(dispatches: Dispatch[]): Dispatch[][] {
  const ends = dispatches.flatMap(({ isSlice }, k) => (isSlice ? [k + 1] : []));
  return [0, ...ends].map((start, k) => dispatches.slice(start, ends[k])).filter(({ length }) => length > 0);
}
