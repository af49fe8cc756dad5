import { sumMoves } from '../../backends/host/moves.js';
import { displacementOf, type Displacement } from '../../measure/displacement.js';
import { originsOf, type Origins } from '../../measure/moves.js';
import type { Run } from '../run.js';

/** Measures how far the discs have moved. Until it is first asked, it holds nothing. */
export class Odometer {
  private origins?: Origins;
  private since: number;

  constructor(private readonly run: Run) {
    this.since = this.time;
  }

  async reset(): Promise<void> {
    const { engine, start } = this.run;
    [this.origins, this.since] = [originsOf(await engine.read(), start.setup.box), this.time];
  }

  async read(type?: number): Promise<Displacement> {
    const { engine, gpu, start } = this.run;
    const { box } = start.setup;
    const origins = (this.origins ??= originsOf(start.discs, box));
    const moves = (await gpu?.sumMoves(origins, type)) ?? sumMoves(await engine.read(), box, origins, type);
    return displacementOf(moves, this.time - this.since, start);
  }

  private get time(): number {
    return this.run.timeline.timeAt(this.run.engine.clock.step);
  }
}
