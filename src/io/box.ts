// The box of a file's discs: the file's own, the one that was given, or one made to fit.
import type { Boundary, Scene, Vector } from '../scene/schema.js';
import { rangeOf, type Particles } from '../scene/units.js';
import type { Span } from './frame.js';
import type { Report } from './report.js';

/** `end - start` with as few digits as still reach `end`, so that 0.1 to 0.3 is 0.2 long. */
export function spanBetween(start: number, end: number): Span {
  for (let digits = 1; digits < 17; digits++) {
    const length = Number((end - start).toPrecision(digits));
    const noise = Number.EPSILON * Math.abs(start);
    if (Math.abs(start + length - end) <= noise) return { start, length };
  }
  return { start, length: end - start };
}

function spanAround(centres: Float64Array, radius: Float64Array): Span {
  let [least, most] = [Infinity, -Infinity];
  for (let i = 0; i < centres.length; i++) {
    least = Math.min(least, centres[i] - radius[i]);
    most = Math.max(most, centres[i] + radius[i]);
  }
  const diameter = 2 * rangeOf(radius).most;
  // Without the noise of the sums, which a printed scene would show.
  const [start, end] = [least - diameter, most + diameter].map((edge) => Number(edge.toPrecision(15)));
  return spanBetween(start, end);
}

export function boxAround({ x, y, radius }: Particles): [Span, Span] {
  return [spanAround(x, radius), spanAround(y, radius)];
}

export const sceneBox = ([x, y]: Span[], boundary: Boundary): Required<Scene['box']> => ({
  width: x.length,
  height: y.length,
  origin: [x.start, y.start],
  x: x.boundary ?? boundary,
  y: y.boundary ?? boundary,
});

export function boxOf(
  own: [Span, Span] | undefined,
  discs: Particles,
  given: { box?: Vector; boundary?: Boundary },
  report: Report,
): Scene['box'] {
  // LAMMPS and extended XYZ both take a box to be periodic unless they are told otherwise.
  const { boundary = own ? 'periodic' : 'wall' } = given;
  const edges = boundary === 'wall' ? 'walls' : 'periodic edges';
  if (own) {
    if (given.box) report.unused('box', 'has a box');
    if (!own[0].boundary) report.assume(`does not say what bounds its box, so it gets ${edges}`);
    else if (own.some((span) => given.boundary && span.boundary !== boundary))
      report.unused('boundary', 'says what bounds its box');
    return sceneBox(own, boundary);
  }
  if (given.box) {
    report.assume(`has no box, so it gets ${edges} from (0, 0) to (${given.box.join(', ')})`);
    return sceneBox(
      given.box.map((length) => ({ start: 0, length })),
      boundary,
    );
  }
  report.assume(`has no box, so it gets ${edges} one diameter outside its discs`);
  return sceneBox(boxAround(discs), boundary);
}
