// Each method's work for one disc: drawn over its picture, and told in a line.
import { PALETTE, type Inspection, type Method, type Vector } from '../../index.js';
import type { Frame } from '../run/simulation-proxy.js';
import { toRect } from '../stage/camera.js';
import type { Pen } from '../stage/pen.js';
import { counted, grouped } from '../ui/format.js';

export interface Work {
  seen: Inspection;
  /** Ids are places in it, since the scene is one fill. */
  frame: Frame;
  /** How many steps ago the neighbour list was built, or Infinity if that is not known. */
  listAge: number;
}

const MARK = '#ffb454';
const LINE = { stroke: MARK, width: 1.25 };
const TINTED = { ...LINE, fill: `${MARK}22` };
/** For how many steps a rebuild shows. */
const FLASH_STEPS = 8;
const LABEL_PIXELS = 17;

const percent = (chance: number): string => `${(100 * chance).toFixed(1)}%`;

const placesOf = ({ seen, frame }: Work): Vector[] =>
  Array.from(seen.candidates, (id) => [frame.x[id], frame.y[id]]);

/** Each pair's probability, in a column beside the cell, since the discs themselves may overlap. */
function labelCandidates(pen: Pen, work: Work): void {
  const { lens } = pen;
  const [left, top, width, height] = toRect(lens, work.seen.cell!);
  const side = left + width / 2 > lens.size[0] / 2 ? -1 : 1;
  const x = left + width / 2 + side * (width / 2 + LABEL_PIXELS);
  const rows = placesOf(work)
    .map((place, k) => ({ at: pen.pixelOf(place), label: percent(work.seen.probabilities![k]) }))
    .sort((a, b) => a.at[1] - b.at[1]);
  rows.forEach(({ at, label }, k) => {
    const y = top + height / 2 + (k - (rows.length - 1) / 2) * LABEL_PIXELS;
    const middle = x + 1.2 * side * LABEL_PIXELS;
    pen.lines([[at, [x, y]]], { ...LINE, stroke: '#ffffff80' });
    pen.label(label, [middle, y]);
  });
}

function drawSkin(pen: Pen, { seen: { anchor, radius, skin }, listAge }: Work): void {
  const flash = Math.max(0, 1 - listAge / FLASH_STEPS);
  pen.draw({ fill: MARK, opacity: flash }, (path) => path.rect(0, 0, pen.lens.size[0], 4));
  // A disc is on the list if it reached into the outer circle when the list was built.
  pen.circle(anchor!, radius + skin!, flash ? { ...LINE, fill: `${MARK}55` } : TINTED);
  pen.circle(anchor!, radius + skin! / 2, { ...LINE, dash: [3, 3] });
}

export function drawWork(pen: Pen, work: Work): void {
  const { method, x, y, radius, candidates, cells, cell } = work.seen;
  if (method === 'grid') for (const edges of cells!) pen.rectangle(edges, { ...TINTED, opacity: 0.7 });
  if (method === 'neighbors') drawSkin(pen, work);
  if (method === 'stochastic') pen.rectangle(cell!, TINTED);
  const opacity = method === 'brute' ? Math.min(0.6, 4 / Math.sqrt(candidates.length)) : 1;
  placesOf(work).forEach((place, k) => {
    pen.lines([[pen.pixelOf([x, y]), pen.pixelOf(place)]], { ...LINE, opacity });
    if (method !== 'brute') pen.circle(place, work.frame.radius[candidates[k]], { ...LINE, fill: MARK });
  });
  if (method === 'stochastic') labelCandidates(pen, work);
  pen.circle([x, y], radius, { ...LINE, stroke: PALETTE.outside, fill: '#fff' });
}

const ageOf = (steps: number): string =>
  steps === Infinity ? '' : steps < FLASH_STEPS ? ', just rebuilt' : `, built ${grouped(steps)} steps ago`;

export function tellWork({ seen: { method, candidates, probabilities = [] }, listAge }: Work): string {
  const others = counted(candidates.length, 'other disc');
  const hit = 1 - probabilities.reduce((none, chance) => none * (1 - chance), 1);
  const sentences: Record<Method, string> = {
    brute: `Tested against all ${others}.`,
    grid: `Tested against ${others} in its nine cells.`,
    neighbors: `${others} on its list${ageOf(listAge)}.`,
    stochastic: `${others} in its cell: a ${percent(hit)} chance of a hit.`,
  };
  return sentences[method];
}
