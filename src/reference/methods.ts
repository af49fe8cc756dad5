// The four methods: what each does in a step once the discs have drifted.
import type { Slots } from '../model/discs.js';
import { planFor, type Method, type Setup } from '../model/engine.js';
import type { World } from '../model/world.js';
import { searchAllPairs } from './brute.js';
import { Cells } from './cells.js';
import type { Contacts } from './contacts.js';
import { searchCells } from './grid.js';
import { NeighborList } from './neighbors.js';
import { sampleCells } from './stochastic.js';

export interface ReferenceMethod {
  /** Finds the overlapping pairs, and returns its checks. The stochastic method has none, and does all its work here. */
  search(world: World, contacts: Contacts): number;
  neighborList?: NeighborList;
}

type Opener = (setup: Setup, discs: Slots) => ReferenceMethod;

const cellsFor = (method: Method, setup: Setup, discs: Slots): Cells =>
  new Cells(planFor(method, setup, discs), discs);

const brute: Opener = ({ box }) => ({
  search: (world, contacts) => searchAllPairs(world.discs, box, contacts),
});

const grid: Opener = (setup, discs) => {
  const cells = cellsFor('grid', setup, discs);
  return {
    search(world, contacts) {
      world.discs = cells.sort(world.discs);
      return searchCells(world.discs, setup.box, cells, 0, contacts);
    },
  };
};

const neighbors: Opener = (setup, discs) => {
  const cells = cellsFor('neighbors', setup, discs);
  const neighborList = new NeighborList(setup.box, setup.skin, discs.count);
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

const stochastic: Opener = (setup, discs) => {
  const cells = cellsFor('stochastic', setup, discs);
  return {
    search(world) {
      world.discs = cells.sortByBinAndPriority(world.discs);
      return sampleCells(world, cells);
    },
  };
};

export const REFERENCE_METHODS: Record<Method, Opener> = { brute, grid, neighbors, stochastic };
