import type { Vector } from '../../index.js';
import { numbersOf } from '../play/readout.js';
import { maxwellCurve, speedsFigure } from '../plots/speeds.js';
import type { Lane, Run } from '../run/run.js';
import type { Camera } from '../stage/camera.js';
import { Viewport } from '../stage/viewport.js';
import { find, showValues } from '../ui/dom.js';
import { brief, grouped, rounded } from '../ui/format.js';
import { tellWork, type Work } from './work.js';

/** A step may be shorter than a tick of the browser's clock, and the first ones wait for the compiler. */
const TIMES_A_MEAN = 60;

/** One method's column of the page. */
export class Card {
  readonly viewport: Viewport;
  work?: Work;
  private readonly histogram = speedsFigure('', 'speeds so far', {
    scales: { y: { range: [0, 0.8] } },
    axes: [{ size: 20, grid: { show: false } }, { show: false }],
    padding: [0, 4, 0, 4],
  });
  private sums: number[] = [];
  private samples = 0;
  /** Of the latest measurements. */
  private times: number[] = [];
  private builtAt?: number;

  constructor(
    private readonly root: HTMLElement,
    readonly camera: Camera,
    pick: (at: Vector) => void,
  ) {
    find('h3', root).after(find<HTMLTemplateElement>('#card').content.cloneNode(true));
    this.viewport = new Viewport(find('.viewport', root), camera, { tap: pick });
    find('.rows', root).after(this.histogram.root);
  }

  clear(): void {
    [this.sums, this.times, this.samples, this.builtAt, this.work] = [[], [], 0, undefined, undefined];
  }

  async follow({ simulation, frame, report: { measurement, speeds } }: Lane, picked: number): Promise<void> {
    const { step, steps, rebuilds, msPerStep } = measurement;
    if (steps > 0) this.times = [...this.times.slice(1 - TIMES_A_MEAN), msPerStep];
    if (rebuilds > 0) this.builtAt = steps === 1 ? step : undefined; // a replay takes many at once
    if (steps > 0 || this.samples === 0) {
      this.sums = Array.from(speeds.density, (density, bin) => (this.sums[bin] ?? 0) + density);
      this.samples++;
    }
    const seen = await simulation.inspect(picked);
    this.work = { seen, frame: frame!, listAge: this.builtAt === undefined ? Infinity : step - this.builtAt };
    this.camera.follow([seen.x, seen.y]);
  }

  show(lane: Lane, { lanes: [brute], initial }: Run): void {
    const { report, totals } = lane;
    const same = report.measurement.hash === brute.report.measurement.hash;
    const ms = this.times.reduce((sum, time) => sum + time, 0) / this.times.length;
    this.root.dataset.same = String(same);
    showValues(this.root, {
      ...numbersOf(lane),
      checks: totals.steps ? grouped(totals.checks / totals.steps) : '–',
      ms: totals.steps ? brief(rounded(ms, 2)) : '–',
      saving:
        lane !== brute && totals.checks
          ? `${brief(Math.round(brute.totals.checks / totals.checks))}× fewer`
          : '',
      verdict: lane === brute ? 'the reference' : same ? 'identical' : 'differs',
      work: this.work ? tellWork(this.work) : '',
    });
    const densities = this.sums.map((sum) => sum / this.samples);
    this.histogram.show(report.speeds.speed, densities, maxwellCurve(report, initial));
  }
}
