// Counts what each stage does. Unlike its time, that is much the same on every adapter.
import type { Dispatch } from './dispatch.js';
import { counterWords, countsIn, instrumented } from './instrument.js';
import type { Pipeline } from './pipelines.js';
import { Workspace } from './workspace.js';

/** In one step. */
export interface StageWork {
  stage: string;
  dispatches: number;
  /** In bytes. Memory counts in sectors of 32, once for each dispatch that touches it, as behind a perfect cache. */
  read: number;
  written: number;
  /** Those that read and write a storage buffer at once, such as an add. */
  atomics: number;
  /** Those that did more than find that they had nothing to do. */
  invocations: number;
}

/** The counters take a storage buffer more than WebGPU promises. */
export const canCountWork = ({ limits }: GPUDevice): boolean => limits.maxStorageBuffersPerShaderStage > 8;

export class WorkCounter extends Workspace {
  private readonly pipelines = new Map<Pipeline, GPUComputePipeline>();
  private readonly layout = this.device.createBindGroupLayout({
    entries: [{ binding: 0, visibility: GPUShaderStage.COMPUTE, buffer: { type: 'storage' } }],
  });
  private readonly sums = new Map<string, Omit<StageWork, 'stage'>>();
  private steps = 0;
  private counters?: GPUBuffer;
  private pending: Promise<ArrayBuffer[]>[] = [];

  /** Runs the dispatches of a step on the buffers of `owner`, and gives the same results as they would. */
  runCounting(owner: Workspace, dispatches: Dispatch[]): void {
    const words = dispatches.map(({ pipeline }) => counterWords(pipeline.shader, owner.largestBytes));
    const buffer = (this.counters = this.replace(this.counters, 'counters', 4 * Math.max(...words)));
    const entries = [{ binding: 0, resource: { buffer } }];
    const counters = this.device.createBindGroup({ layout: this.layout, entries });
    this.pending = dispatches.map(({ pipeline, bindGroup, workgroups }) =>
      this.fetch([{ buffer }], () =>
        this.submit((encoder) => {
          encoder.clearBuffer(buffer);
          const pass = encoder.beginComputePass();
          pass.setPipeline(this.counting(pipeline));
          pass.setBindGroup(0, bindGroup);
          pass.setBindGroup(1, counters);
          pass.dispatchWorkgroups(...workgroups);
          pass.end();
        }),
      ),
    );
    void Promise.allSettled(this.pending); // `add` reports a failure
  }

  /** Adds what the last `runCounting` has counted. */
  async add(dispatches: Dispatch[]): Promise<void> {
    for (const [k, { name }] of dispatches.entries()) {
      const counts = { dispatches: 1, ...countsIn(new Int32Array((await this.pending[k])[0])) };
      for (const [key, sum] of Object.entries(this.sums.get(name) ?? {})) counts[key as 'read'] += sum;
      this.sums.set(name, counts);
    }
    this.steps++;
  }

  get stages(): StageWork[] {
    return [...this.sums].map(([stage, { dispatches, read, written, atomics, invocations }]) => ({
      stage,
      dispatches: dispatches / this.steps,
      read: read / this.steps,
      written: written / this.steps,
      atomics: atomics / this.steps,
      invocations: invocations / this.steps,
    }));
  }

  private counting(pipeline: Pipeline): GPUComputePipeline {
    if (!this.pipelines.has(pipeline))
      this.pipelines.set(pipeline, pipeline.withCode(instrumented(pipeline.shader), this.layout));
    return this.pipelines.get(pipeline)!;
  }
}
