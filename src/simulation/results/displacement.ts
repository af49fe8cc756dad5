import { sumMoves } from '../../backends/host/moves.js';
import { displacementOf, type Displacement } from '../../measure/displacement.js';
import { originsOf, type Origins } from '../../measure/moves.js';
import type { Run } from '../run.js';

/** Measures how far the discs have moved. Until it is first asked, it holds nothing. */
export class DisplacementMeter {
  private origins?: Origins;
  /** The scale of the origins' places. */
  private perLength: number;
  private since: number;

  constructor(private readonly run: Run) {
    [this.perLength, this.since] = [run.start.units.perLength, run.time];
  }

  async reset(): Promise<void> {
    const { engine, tuning, time } = this.run;
    this.origins = originsOf(await engine.read(), tuning.setup.box);
    [this.perLength, this.since] = [tuning.units.perLength, time];
  }

  async read(type?: number): Promise<Displacement> {
    const { engine, gpu, tuning, time } = this.run;
    const origins = this.originsIn(tuning.units.perLength);
    const moves =
      (await gpu?.sumMoves(origins, type)) ?? sumMoves(await engine.read(), tuning.setup.box, origins, type);
    return displacementOf(moves, time - this.since, tuning);
  }

  private originsIn(perLength: number): Origins {
    const { discs, setup } = this.run.start;
    const { id, places } = (this.origins ??= originsOf(discs, setup.box));
    if (perLength === this.perLength) return this.origins;
    const longer = perLength / this.perLength;
    this.perLength = perLength;
    return (this.origins = {
      id,
      places: places.map((word, k) => (k % 4 < 2 ? Math.round(word * longer) : word)),
    });
  }
}
