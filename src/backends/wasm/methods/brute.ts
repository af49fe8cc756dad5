import { gathered, slotColumns } from '../../host/slots.js';
import type { CpuMethod } from './method.js';

export const brute: CpuMethod = {
  // With the largest discs first, none can touch a later one that is further off than its own diameter.
  arrange(discs) {
    const order = discs.index.slice().sort((a, b) => discs.radius[b] - discs.radius[a]);
    const columns = slotColumns(discs).map((name) => [name, ...gathered([discs[name]!], order)]);
    return { count: discs.count, ...Object.fromEntries(columns) };
  },
  *search(space) {
    yield 'sketch';
    yield* space.contacts.fill('searchAll');
    return true;
  },
};
