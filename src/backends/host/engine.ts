// What the reference and the WebAssembly back end do alike: all that reads or edits the discs between steps.
import { SIDES } from '../../core/box.js';
import type { Discs } from '../../core/discs.js';
import { emptyTally, type SumName } from '../../core/tally.js';
import type { Bins, FieldSums, SpeedBins } from '../../measure/bins.js';
import type { Clock, Tick } from '../../physics/clock.js';
import { HitLog, type HitRecords } from '../../physics/hits.js';
import { hasPistons, type StepParameters } from '../../physics/parameters.js';
import type { Offer } from '../../physics/sources/births.js';
import { admit, type Blocked } from '../../physics/sources/exchange.js';
import { pushPiston } from '../../physics/surfaces/pistons.js';
import { WATCH_EVERY, isAlarmed, type Alarm } from '../alarm.js';
import type { Edit, EngineStart } from '../engine.js';
import type { DiscStore } from './disc-store.js';
import { countDistances } from './distances.js';
import { countSpeeds, sumFields } from './reductions.js';

export abstract class HostEngine {
  readonly clock: Clock;
  readonly mostWaves = 0;
  isHeld = false;
  private alarm?: Alarm;
  /** What has been summed in JavaScript. */
  protected readonly tally = emptyTally();
  protected readonly hits?: HitLog;
  protected abstract readonly store: DiscStore;

  protected constructor(protected start: EngineStart) {
    this.clock = structuredClone(start.clock);
    this.hits = start.hitFilter && new HitLog(start.hitFilter);
  }

  /** Called once discs have come, gone or changed. */
  protected abstract takeChanges(): void;

  /** Over all steps so far. */
  protected counted(name: SumName): bigint {
    return this.tally[name].total;
  }

  /** What the discs have given each wall so far, where they push any. */
  protected wallImpulses(params: StepParameters): bigint[] | undefined {
    return hasPistons(params) ? SIDES.map((side) => this.counted(`${side}Impulse`)) : undefined;
  }

  /** Ends a step that began with these `wallImpulses`. */
  protected pushPistons(params: StepParameters, tick: Tick, before: bigint[]): void {
    this.wallImpulses(params)!.forEach((impulse, side) => {
      if (params.walls[side].mass > 0)
        pushPiston(this.clock.walls, params, tick, side, impulse - before[side]);
    });
  }

  /** Ends a step of an open system: the discs in these slots leave, and those that have room are admitted. */
  protected exchange(leavers: number[], offers: Offer[], blocked: Blocked): void {
    const born = admit(this.store.population, offers, blocked);
    this.store.remove(leavers);
    this.tally.removed.add(leavers.length);
    for (const disc of born) this.store.admit(disc);
    if (leavers.length + born.length > 0) this.takeChanges();
  }

  watch(alarm: Alarm): void {
    [this.alarm, this.isHeld] = [alarm, false];
  }

  /** Whether the next step may be taken on the way to this one. */
  protected goesOnTo(target: number): boolean {
    const [{ alarm }, { step }] = [this, this.clock];
    if (step >= target) return false;
    this.isHeld = step % WATCH_EVERY === 0 && !!alarm && isAlarmed(alarm, step, (name) => this.counted(name));
    return !this.isHeld;
  }

  async read(): Promise<Discs> {
    return this.store.read();
  }

  async springs(): Promise<Int32Array | undefined> {
    return this.store.springs();
  }

  async pick(ids: Uint32Array): Promise<Discs> {
    return this.store.pick(ids);
  }

  async edit(edit: Edit): Promise<void> {
    this.store.edit(edit);
    this.takeChanges();
  }

  async takeHits(): Promise<HitRecords> {
    return this.hits!.take();
  }

  async countSpeeds(bins: SpeedBins, type?: number): Promise<number[]> {
    return countSpeeds(this.store.ofType(type, ['vx', 'vy']), bins);
  }

  async countDistances(bins: Bins, type?: number): Promise<number[]> {
    return countDistances(this.store.ofType(type, ['x', 'y']), this.start.setup.box, bins);
  }

  async sumFields(x: Bins, y: Bins, type?: number): Promise<FieldSums> {
    return sumFields(this.store.ofType(type, ['x', 'y', 'vx', 'vy', 'mass']), x, y);
  }
}
