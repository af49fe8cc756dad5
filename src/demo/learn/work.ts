// Each method's work for one disc: drawn over its picture, and told in a line.
import { PALETTE, type Inspection, type Method, type Vector } from '../../index.js';
import type { Frame } from '../run/driver.js';
import { toPixels, toRect, type Lens } from '../stage/camera.js';
import { counted, grouped } from '../ui/format.js';

export interface Work {
  seen: Inspection;
  /** Ids are places in it, since the scene is one fill. */
  frame: Frame;
  /** How many steps ago the neighbour list was built, or Infinity if that is not known. */
  listAge: number;
}

const MARK = '#ffb454';
/** For how many steps a rebuild shows. */
const FLASH_STEPS = 8;
const LABEL_PIXELS = 17;

class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly lens: Lens,
    private readonly work: Work,
  ) {
    context.strokeStyle = MARK;
    context.lineWidth = 1.25;
  }

  placeOf(id: number): Vector {
    return [this.work.frame.x[id], this.work.frame.y[id]];
  }

  circle(at: Vector, radius: number, fill?: string): void {
    const { context, lens } = this;
    context.beginPath();
    context.arc(...toPixels(lens, ...at), radius * lens.scale, 0, 2 * Math.PI);
    this.finish(fill);
  }

  cell(edges: number[], fill: string): void {
    this.context.beginPath();
    this.context.rect(...toRect(this.lens, edges));
    this.finish(fill);
  }

  linesToCandidates(opacity: number): void {
    const { context, lens } = this;
    const { x, y, candidates } = this.work.seen;
    context.globalAlpha = opacity;
    for (const id of candidates) {
      context.beginPath();
      context.moveTo(...toPixels(lens, x, y));
      context.lineTo(...toPixels(lens, ...this.placeOf(id)));
      context.stroke();
    }
    context.globalAlpha = 1;
  }

  fillCandidates(): void {
    for (const id of this.work.seen.candidates)
      this.circle(this.placeOf(id), this.work.frame.radius[id], MARK);
  }

  /** In a column beside the cell, since the discs themselves may overlap. */
  labelCandidates(cell: number[], labels: string[]): void {
    const { context, lens } = this;
    const [left, top, width, height] = toRect(lens, cell);
    const side = left + width / 2 > lens.size[0] / 2 ? -1 : 1;
    const x = left + width / 2 + side * (width / 2 + LABEL_PIXELS);
    const rows = this.work.seen.candidates
      .map((id, k) => ({ at: toPixels(lens, ...this.placeOf(id)), label: labels[k] }))
      .sort((a, b) => a.at[1] - b.at[1]);
    context.save();
    Object.assign(context, {
      font: '600 12px Inter, sans-serif',
      textAlign: 'center',
      textBaseline: 'middle',
    });
    rows.forEach(({ at, label }, k) => {
      const y = top + height / 2 + (k - (rows.length - 1) / 2) * LABEL_PIXELS;
      const middle = x + 1.2 * side * LABEL_PIXELS;
      context.strokeStyle = '#ffffff80';
      context.beginPath();
      context.moveTo(...at);
      context.lineTo(x, y);
      context.stroke();
      context.fillStyle = `${PALETTE.outside}e0`;
      context.fillRect(middle - 1.2 * LABEL_PIXELS, y - LABEL_PIXELS / 2, 2.4 * LABEL_PIXELS, LABEL_PIXELS);
      context.fillStyle = '#fff';
      context.fillText(label, middle, y + 1);
    });
    context.restore();
  }

  private finish(fill: string | undefined): void {
    this.context.fillStyle = fill ?? 'transparent';
    this.context.fill();
    this.context.stroke();
  }
}

const percent = (chance: number): string => `${(100 * chance).toFixed(1)}%`;

const ageOf = (steps: number): string =>
  steps === Infinity ? '' : steps < FLASH_STEPS ? ', just rebuilt' : `, built ${grouped(steps)} steps ago`;

const DRAW: Record<Method, (pen: Pen, work: Work) => void> = {
  brute: (pen, { seen }) => pen.linesToCandidates(Math.min(0.6, 4 / Math.sqrt(seen.candidates.length))),

  grid(pen, { seen }) {
    pen.context.globalAlpha = 0.7;
    for (const cell of seen.cells!) pen.cell(cell, `${MARK}22`);
    pen.linesToCandidates(1);
    pen.fillCandidates();
  },

  neighbors(pen, { seen, listAge }) {
    const { context, lens } = pen;
    if (listAge < FLASH_STEPS) {
      context.fillStyle = MARK;
      context.globalAlpha = 1 - listAge / FLASH_STEPS;
      context.fillRect(0, 0, lens.size[0], 4);
      context.globalAlpha = 1;
    }
    // A disc is on the list if it reached into this circle when the list was built.
    pen.circle(seen.anchor!, seen.radius + seen.skin!, `${MARK}${listAge < FLASH_STEPS ? '55' : '22'}`);
    pen.linesToCandidates(1);
    pen.fillCandidates();
    context.setLineDash([3, 3]);
    pen.circle(seen.anchor!, seen.radius + seen.skin! / 2);
    context.setLineDash([]);
  },

  stochastic(pen, { seen }) {
    pen.cell(seen.cell!, `${MARK}22`);
    pen.linesToCandidates(1);
    pen.fillCandidates();
    pen.labelCandidates(seen.cell!, seen.probabilities!.map(percent));
  },
};

export function drawWork(context: CanvasRenderingContext2D, lens: Lens, work: Work): void {
  const { method, x, y, radius } = work.seen;
  const pen = new Pen(context, lens, work);
  DRAW[method](pen, work);
  context.strokeStyle = PALETTE.outside;
  pen.circle([x, y], radius, '#fff');
}

export function tellWork({ seen: { method, candidates, probabilities = [] }, listAge }: Work): string {
  const others = counted(candidates.length, 'other disc');
  switch (method) {
    case 'brute':
      return `Tested against all ${others}.`;
    case 'grid':
      return `Tested against ${others} in its nine cells.`;
    case 'neighbors':
      return `${others} on its list${ageOf(listAge)}.`;
    case 'stochastic':
      return `${others} in its cell: a ${percent(1 - probabilities.reduce((none, chance) => none * (1 - chance), 1))} chance of a hit.`;
  }
}
