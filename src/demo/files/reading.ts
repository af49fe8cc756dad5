// A visitor's file, read with what the visitor has said about it.
import { isGsd, readGsd } from '../../gsd.js';
import { checkFileSize, readSource, createSimulation, type Particles, type Scene } from '../../index.js';
import { migrateSavedScene } from '../../migrate/link.js';
import type { Link } from '../link/link.js';
import type { FileChoices } from '../link/recipe.js';
import { linkOfScene } from '../link/scene-file.js';
import { rounded } from '../ui/format.js';

const SPACING_SAMPLES = 100;

/** A radius at which few discs overlap. */
function radiusToFit({ x, y }: Particles): number {
  const stride = Math.ceil(x.length / SPACING_SAMPLES);
  const nearest: number[] = [];
  for (let i = 0; i < x.length; i += stride) {
    let least = Infinity;
    for (let j = 0; j < x.length; j++)
      least = Math.min(least, (x[j] - x[i]) ** 2 + (y[j] - y[i]) ** 2 || Infinity);
    nearest.push(Math.sqrt(least));
  }
  return rounded(0.45 * nearest.sort((a, b) => a - b)[Math.floor(nearest.length / 20)], 2);
}

/** Where an axis of this length starts: at 0 if that leaves all discs inside, or else around them. */
function startFor(centres: Float64Array, length: number): number {
  const [least, most] = [Math.min, Math.max].map((end) => centres.reduce((a, b) => end(a, b)));
  return least >= 0 && most <= length ? 0 : (least + most - length) / 2;
}

/** `id` is the file's in the browser's storage. */
export async function readFile(file: File, choices: FileChoices = {}, id = ''): Promise<Link> {
  const { name } = file;
  const { width, height, boundary, frame, columns, temperature } = choices;
  checkFileSize(file.size, new Uint8Array(await file.slice(0, 8).arrayBuffer()), name);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const read = (radius?: number): ReturnType<typeof readSource> => {
    const options = { name, frame, columns, radius, boundary };
    if (!isGsd(bytes)) return readSource(bytes, options);
    const { scene, ...rest } = readGsd(bytes, options);
    return { source: scene, ...rest };
  };

  let found = read(choices.radius);
  if (found.source instanceof Uint8Array) {
    const { method } = await createSimulation(found.source, { backend: 'reference' });
    // Paused, so that its hash can be read.
    return { recipe: { options: {}, file: name, checkpoint: found.source }, methods: [method], paused: true };
  }
  if (!ArrayBuffer.isView((found.source.discs as Particles | undefined)?.x))
    return linkOfScene({ options: {}, file: name, scene: migrateSavedScene(found.source, name) });
  if (found.warnings.some(({ code }) => code === 'radius-too-large')) {
    const radius = radiusToFit(found.source.discs as Particles);
    if (radius < Infinity) found = read(radius);
  }

  const { box, discs } = found.source as Scene & { discs: Particles };
  if (choices.radius) discs.radius.fill(choices.radius);
  if (boundary) box.x = box.y = boundary;
  const [left, bottom] = box.origin!;
  box.origin = [width ? startFor(discs.x, width) : left, height ? startFor(discs.y, height) : bottom];
  Object.assign(box, { width: width ?? box.width, height: height ?? box.height });

  // The reader does not know of these three, so what it has assumed may no longer hold.
  const assumptions = (width ?? height ?? temperature) === undefined ? found.assumptions : [];
  const warnings = found.warnings.filter(({ code }) => code !== 'unused-option');
  const remarks = [...assumptions, ...warnings.map(({ message }) => message)];
  const reading = { id, choices, frames: found.frames, remarks };
  const options = temperature === undefined ? {} : { temperature };
  return { recipe: { options, file: name, reading, scene: { box, discs } } };
}
