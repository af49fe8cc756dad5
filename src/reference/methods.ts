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
  /** Finds the overlapping pairs. The stochastic method has none, and does all its work here. */
  search(world: World, contacts: Contacts): number;
  neighborList?: NeighborList;
}

export function referenceMethod(method: Method, setup: Setup, discs: Slots): ReferenceMethod {
  const { box, skin } = setup;
  if (method === 'brute') return { search: (world, contacts) => searchAllPairs(world.discs, box, contacts) };

  const cells = new Cells(planFor(method, setup, discs.radius), discs);
  if (method === 'grid') {
    return {
      search(world, contacts) {
        world.discs = cells.sort(world.discs);
        return searchCells(world.discs, box, cells, 0, contacts);
      },
    };
  }

  if (method === 'neighbors') {
    const neighborList = new NeighborList(box, skin, discs.count);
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
  }

  return {
    search(world) {
      world.discs = cells.sortByBinAndPriority(world.discs);
      return sampleCells(world, cells);
    },
  };
}
