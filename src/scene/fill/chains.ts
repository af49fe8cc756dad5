// Lays chains, whose discs follow each other: as random walks, or where those find no room along a line that winds.
import { cosineOfTurns, sineOfTurns } from '../../core/portable-math.js';
import type { Dice } from '../../core/random.js';
import { rangeOf } from '../units.js';
import { Crowd } from './crowd.js';
import { GAP, keepInside, placeAlong, wayOut, type Places, type Space } from './space.js';

const TRIES_A_DISC = 24;
/** Walks that may get stuck, for each chain. */
const WALKS = 12;

/** `links` has the distance of each disc from the one before, which is 0 where a chain begins. */
function walk(space: Space, radii: Int32Array, links: Float64Array, dice: Dice): Places | undefined {
  const crowd = new Crowd(space, radii, rangeOf(radii).most);
  const { x, y } = crowd;
  const tryPlace = (i: number, turns: number): boolean => {
    const atX = links[i]
      ? x[i - 1] + links[i] * cosineOfTurns(turns)
      : placeAlong(space.x, radii[i], dice.uniform());
    const atY = links[i]
      ? y[i - 1] + links[i] * sineOfTurns(turns)
      : placeAlong(space.y, radii[i], dice.uniform());
    [x[i], y[i]] = [keepInside(space.x, radii[i], atX), keepInside(space.y, radii[i], atY)];
    const isInside = (space.x.wraps || x[i] === atX) && (space.y.wraps || y[i] === atY);
    return isInside && !crowd.overlaps(i) && !wayOut(space, x[i], y[i], radii[i]);
  };
  let walks = WALKS * (8 + links.filter((link) => link === 0).length);
  for (let i = 0, heading = 0; i < radii.length;) {
    // It tends to go straight on, or it would soon shut itself in.
    const turnsAt = (tries: number): number =>
      heading + dice.between(-1, 1) * Math.min(0.5, 0.15 + tries / 32);
    let [tries, turns] = [0, links[i] ? turnsAt(0) : dice.uniform()];
    while (tries < TRIES_A_DISC && !tryPlace(i, turns)) turns = turnsAt(++tries);
    heading = turns;
    if (tries < TRIES_A_DISC) crowd.insert(i++);
    else if (walks-- === 0) return undefined;
    else while (links[i] > 0) crowd.takeBack(--i);
  }
  return crowd;
}

/** Row by row, to and fro. A chain that meets an obstacle begins anew beyond it. */
function wind(space: Space, radii: Int32Array, links: Float64Array): Places | undefined {
  const [x, y, radius] = [
    new Float64Array(radii.length),
    new Float64Array(radii.length),
    rangeOf(radii).most,
  ];
  const stride = Math.max(2 * radius + GAP, rangeOf(links).most);
  const [columns, rows] = [space.x, space.y].map(
    ({ size, wraps }) => Math.floor((size - (wraps ? stride : 2 * radius)) / stride) + 1,
  );
  let [i, first] = [0, 0];
  for (let site = 0; site < rows * columns && columns > 0 && i < radii.length; site++) {
    const [row, column] = [Math.floor(site / columns), site % columns];
    if (links[i] === 0) first = i;
    x[i] = space.x.low + radius + stride * (row % 2 ? columns - 1 - column : column);
    y[i] = space.y.low + radius + stride * row;
    i = wayOut(space, x[i], y[i], radii[i]) ? first : i + 1;
  }
  return i === radii.length ? { x, y } : undefined;
}

/** Of so many discs each. Their bonds have this length, or else that at which the discs touch. */
export function layChains(
  space: Space,
  radii: Int32Array,
  discs: number,
  length: number,
  dice: Dice,
  isWound: boolean,
): Places | undefined {
  const links = Float64Array.from(radii, (radius, i) =>
    i % discs ? Math.max(length, radius + radii[i - 1] + 2 * GAP) : 0,
  );
  return (isWound ? undefined : walk(space, radii, links, dice)) ?? wind(space, radii, links);
}
