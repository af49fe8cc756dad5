// The three exact methods for points on the host, over the search of any back end.
import type { Method } from '../core/methods.js';
import { TINY, keepNear, nearestGap } from './exact.js';
import type { Circles, Pairs, Periods } from './points.js';
import { sketcherFor, type Reach, type Search } from './sketch.js';

export const EXACT_METHODS = ['brute', 'grid', 'neighbors'] as const satisfies Method[];

export interface Query {
  method: (typeof EXACT_METHODS)[number];
  distance: number;
  periods: Periods;
  skin?: number;
}

/** With no `skin`, a point may stray by this share of its own reach. */
const SKIN_SHARE = 0.5;

/** How far each point looks: its radius, half of the distance, and for a neighbour list half of the skin. */
function reachOf({ method, distance, skin }: Query): Reach {
  if (method !== 'neighbors') return { factor: 1, extra: distance / 2 };
  if (skin !== undefined) return { factor: 1, extra: (distance + skin) / 2 };
  return { factor: 1 + SKIN_SHARE, extra: ((1 + SKIN_SHARE) * distance) / 2 };
}

/** Whether any point now reaches beyond where it did when the list was built from `anchors`. */
function hasStrayed(circles: Circles, anchors: Circles, query: Query): boolean {
  const { factor, extra } = reachOf(query);
  const [width, height] = query.periods;
  const half = query.distance / 2;
  const { x, y, radii, radiusMask } = circles;
  const { x: anchorX, y: anchorY, radii: anchorRadii, radiusMask: anchorMask } = anchors;
  for (let k = 0; k < x.length; k++) {
    const room = anchorRadii[k & anchorMask] * factor + extra - (radii[k & radiusMask] + half);
    const dx = nearestGap(x[k] - anchorX[k], width);
    const dy = nearestGap(y[k] - anchorY[k], height);
    if (room < TINY || dx * dx + dy * dy > room * room) return true;
  }
  return false;
}

const copyOf = ({ i, j }: Pairs): Pairs => ({ i: i.slice(), j: j.slice() });

export class HostMethod {
  /** How often the neighbour list has been built. */
  rebuilds = 0;
  private list?: { anchors: Circles; candidates: Pairs };

  constructor(
    private readonly search: Search,
    private readonly query: Query,
  ) {}

  /** Calls must not overlap. */
  async find(circles: Circles): Promise<Pairs> {
    const { query, list } = this;
    const { method, distance, periods } = query;
    if (circles.x.length < 2) return { i: new Uint32Array(0), j: new Uint32Array(0) };
    if (list?.anchors.x.length === circles.x.length && !hasStrayed(circles, list.anchors, query))
      return keepNear(copyOf(list.candidates), circles, distance, periods);

    const found = this.search.find(sketcherFor(circles, reachOf(query), periods), method === 'brute');
    // The CPU's result lies in memory that all finders share, so nothing may be awaited before it is used.
    const candidates = found instanceof Promise ? await found : found;
    if (method === 'neighbors') {
      const anchors = {
        ...circles,
        x: circles.x.slice(),
        y: circles.y.slice(),
        radii: circles.radii.slice(),
      };
      this.list = { anchors, candidates: copyOf(candidates) };
      this.rebuilds++;
    }
    return keepNear(candidates, circles, distance, periods);
  }

  destroy(): void {
    this.search.destroy?.();
  }
}
