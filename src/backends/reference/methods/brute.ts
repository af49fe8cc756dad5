// Brute force: test every pair. For N discs that is N (N - 1) / 2 checks in each step.
import type { World } from '../../../physics/world.js';
import { Pairs, within } from '../pair-list.js';
import type { ReferenceMethod } from './method.js';

export class Brute implements ReferenceMethod {
  search({ discs, params, tally }: World): Pairs {
    const contacts = new Pairs();
    let checks = 0;
    for (let i = 0; i < discs.count; i++) {
      for (let j = i + 1; j < discs.count; j++) {
        checks++;
        if (within(discs, params.box, i, j)) contacts.add(i, j);
      }
    }
    tally.checks.add(checks);
    return contacts;
  }
}
