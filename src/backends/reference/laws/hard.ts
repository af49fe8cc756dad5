// Hard contacts: one collision after another. Where a disc has two, their order matters, so the pairs are sorted first.
import { collide } from '../../../physics/hard/collide.js';
import { settle } from '../../../physics/hard/settle.js';
import type { ReferenceLaw } from './law.js';

export const hard: ReferenceLaw = {
  respond(world, contacts) {
    const { priority } = world.discs;
    // In pair k, disc a[k] has the lower priority.
    const [a, b] = [new Int32Array(contacts.count), new Int32Array(contacts.count)];
    contacts.forEach((i, j, k) => ([a[k], b[k]] = priority[i] < priority[j] ? [i, j] : [j, i]));
    const order = a.map((_, k) => k);
    order.sort((k, l) => priority[a[k]] - priority[a[l]] || priority[b[k]] - priority[b[l]]);
    for (const k of order) collide(world, a[k], b[k]);
  },
  settle,
};
