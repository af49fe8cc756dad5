// The four methods: what each does in a step once the discs have drifted.
import type { Slots } from '../../../core/discs.js';
import type { Method } from '../../../core/methods.js';
import type { World } from '../../../physics/world.js';
import { planForStart, type EngineStart } from '../../engine.js';
import { Cells } from '../cells.js';
import type { Contacts } from '../contacts.js';
import { searchAllPairs } from './brute.js';
import { searchCells } from './grid.js';
import { NeighborList } from './neighbors.js';
import { sampleCells } from './stochastic.js';

export interface ReferenceMethod {
  /** Finds the overlapping pairs, and returns its checks. The stochastic method has none, and does all its work here. */
  search(world: World, contacts: Contacts): number;
  neighborList?: NeighborList;
}

type Opener = (start: EngineStart, discs: Slots) => ReferenceMethod;

const brute: Opener = ({ setup: { box } }) => ({
  search: (world, contacts) => searchAllPairs(world.discs, box, contacts),
});

const grid: Opener = (start, discs) => {
  const cells = new Cells(planForStart(start), discs);
  return {
    search(world, contacts) {
      world.discs = cells.sort(world.discs);
      return searchCells(world.discs, start.setup.box, cells, 0, contacts);
    },
  };
};

const neighbors: Opener = (start, discs) => {
  const cells = new Cells(planForStart(start), discs);
  const neighborList = new NeighborList(start.setup.box, start.setup.skin, start.capacity);
  return {
    neighborList,
    search(world, contacts) {
      let checks = 0;
      if (neighborList.isStale(world.discs)) {
        world.discs = cells.sort(world.discs);
        checks += neighborList.build(world.discs, cells);
        world.tally.rebuilds.add(1);
      }
      return checks + neighborList.search(world.discs, contacts);
    },
  };
};

const stochastic: Opener = (start, discs) => {
  const cells = new Cells(planForStart(start), discs);
  return {
    search(world) {
      world.discs = cells.sortByBinAndPriority(world.discs);
      return sampleCells(world, cells);
    },
  };
};

export const REFERENCE_METHODS: Record<Method, Opener> = { brute, grid, neighbors, stochastic };
