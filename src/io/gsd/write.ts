// From discs to frames of HOOMD's schema.
import { badInput } from '../../core/errors.js';
import { rangeOf, type Particles } from '../../scene/units.js';
import type { Snapshot, Written } from '../snapshot.js';
import { Report } from '../report.js';
import { checkColumns } from '../write.js';
import { BOND_COUNT, bondChunks, namesChunk } from './bonds.js';
import { ChunkReader } from './chunk-reader.js';
import { APPLICATION, ChunkWriter, type Write } from './chunk-writer.js';
import { HEADER, viewOf, type Chunk, type FileBytes, type Values } from './container.js';
import { COUNT, LOGS, entryFor, isPerParticle, unlogged } from './schema.js';
import { TURNING, turningChunks } from './turning.js';

/** A simulation's settings will do. */
export type GsdSettings = Omit<Snapshot, 'particles'> & { radii?: { smallest: number } };

type Floats = Float32ArrayConstructor | Float64ArrayConstructor;

/** Up to this, a type's number in the file is the type itself. */
const MOST_PLAIN_TYPE = 255;
const IMAGE = 'particles/image';
/** These differ in nearly every frame, so those of frame 0 are not kept to compare with. */
const CHANGING = ['configuration/step', 'particles/position', 'particles/velocity', ...TURNING];

/** Single precision, which every program reads, unless it would blur a place by a thousandth of a radius. */
function floatsFor({ radius, mass }: Particles, { box, radii }: GsdSettings): Floats {
  const [side, smallest] = [Math.max(box.width, box.height), radii?.smallest ?? rangeOf(radius).least];
  const { least, most } = rangeOf(mass);
  const isInRange = Math.min(smallest, least) > 1e-30 && Math.max(side, most) < 1e30;
  return isInRange && side * 2 ** -26 < smallest / 1000 ? Float32Array : Float64Array;
}

function typeChunks({ type }: Particles): [string, Chunk][] {
  const most = Math.max(0, rangeOf(type).most);
  const types =
    most <= MOST_PLAIN_TYPE
      ? Array.from({ length: most + 1 }, (_, k) => k)
      : [...new Set(type.slice().sort())];
  const places = new Map(types.map((value, place) => [value, place]));
  return [
    ['particles/types', namesChunk(types.map(String))],
    [
      'particles/typeid',
      { columns: 1, values: most <= MOST_PLAIN_TYPE ? type : type.map((value) => places.get(value)!) },
    ],
  ];
}

function scalars(Floats: Floats, column: Float64Array, factor: number): Chunk {
  const values = new Floats(column.length);
  for (let i = 0; i < column.length; i++) values[i] = factor * column[i];
  return { columns: 1, values };
}

/** Rows of x, y and 0. */
function vectors(
  Numbers: Floats | Int32ArrayConstructor,
  x: ArrayLike<number>,
  y: ArrayLike<number>,
  [fromX, fromY] = [0, 0],
): Chunk {
  const values = new Numbers(3 * x.length);
  for (let i = 0; i < x.length; i++) {
    values[3 * i] = x[i] - fromX;
    values[3 * i + 1] = y[i] - fromY;
  }
  return { columns: 3, values };
}

function chunksOf(particles: Written, { box, step, time }: GsdSettings, Floats: Floats): Map<string, Chunk> {
  const { id, x, y, vx, vy, radius, mass, imageX, imageY } = particles;
  const { origin, width, height } = box;
  const list = (values: Values): Chunk => ({ columns: 1, values });
  const hasImages = imageX && imageY && (box.x === 'periodic' || box.y === 'periodic');
  const images: [string, Chunk][] = hasImages ? [[IMAGE, vectors(Int32Array, imageX, imageY)]] : [];
  return new Map([
    ['configuration/step', list(BigUint64Array.of(BigInt(step)))],
    ['configuration/dimensions', list(Uint8Array.of(2))],
    ['configuration/box', list(new Floats([width, height, 0, 0, 0, 0]))],
    [COUNT, list(Uint32Array.of(id.length))],
    ...typeChunks(particles),
    ['particles/mass', scalars(Floats, mass, 1)],
    ['particles/diameter', scalars(Floats, radius, 2)],
    ['particles/position', vectors(Floats, x, y, [origin[0] + width / 2, origin[1] + height / 2])],
    ['particles/velocity', vectors(Floats, vx, vy)],
    ...images,
    ...turningChunks(particles, Floats),
    ...bondChunks(particles),
    [LOGS.id, list(id)],
    [LOGS.time, list(Float64Array.of(time))],
    [
      LOGS.box,
      list(
        Float64Array.of(
          ...origin,
          width,
          height,
          ...[box.x, box.y].map((axis) => Number(axis === 'periodic')),
        ),
      ),
    ],
  ]);
}

/** Word by word, and then the bytes that are left. */
function isSame(a: Chunk | undefined, b: Chunk | undefined): boolean {
  if (!a || !b || a.columns !== b.columns || a.values.byteLength !== b.values.byteLength) return false;
  const [first, second, { byteLength }] = [viewOf(a.values), viewOf(b.values), a.values];
  let at = 0;
  while (at + 4 <= byteLength && first.getInt32(at, true) === second.getInt32(at, true)) at += 4;
  while (at < byteLength && first.getUint8(at) === second.getUint8(at)) at++;
  return at === byteLength;
}

/** Makes a trajectory frame by frame, in flat memory. It touches no file: the caller makes the writes, in their order. */
export class GsdWriter {
  private file?: { writer: ChunkWriter; Floats: Floats };
  /** The chunks of frame 0, which stand in for equal ones of later frames. */
  private first?: Map<string, Chunk>;

  /** A writer that adds to a file of its own making, if that is whole and ends with this very frame. */
  static continuing(file: FileBytes, particles: Written, settings: GsdSettings): GsdWriter | undefined {
    const reader = new ChunkReader(file, new Report());
    if (reader.text(HEADER.application) !== APPLICATION || reader.isCutShort) return undefined;
    const stored = (frame: number, name: string): Chunk | undefined => {
      const entry = entryFor(reader, frame, name);
      return entry && reader.read(entry);
    };
    const Floats = reader.major(HEADER.schemaVersion) < 2 ? Float32Array : Float64Array;
    const chunks = [...chunksOf(particles, settings, Floats)];
    if (!chunks.every(([name, chunk]) => isSame(chunk, stored(reader.frames - 1, name)))) return undefined;
    const writer = new GsdWriter();
    writer.file = { writer: new ChunkWriter(reader), Floats };
    writer.first = new Map(
      [BOND_COUNT, ...chunks.map(([name]) => name)].flatMap((name) => {
        const chunk = CHANGING.includes(name) ? undefined : stored(0, name);
        return chunk ? [[name, chunk]] : [];
      }),
    );
    return writer;
  }

  /** The writes of the first frame follow each other from byte 0, so joined they are a whole file. */
  frame(particles: Written, settings: GsdSettings): Write[] {
    checkColumns(particles);
    if (!settings?.box?.origin || !Number.isSafeInteger(settings.step))
      throw badInput("settings must be a simulation's settings, with their box, step and time.");
    if (!this.file) {
      const Floats = floatsFor(particles, settings);
      // Doubles came with version 2 of the schema.
      this.file = { writer: new ChunkWriter(Floats === Float32Array ? [1, 4] : [2, 0]), Floats };
    }
    const chunks = chunksOf(particles, settings, this.file.Floats);
    const [{ first }, { writer }] = [this, this.file];
    if (first) {
      if (first.has(BOND_COUNT) && !chunks.has(BOND_COUNT))
        chunks.set(BOND_COUNT, { columns: 1, values: Uint32Array.of(0) });
      const hasFirstCount = isSame(first.get(COUNT), chunks.get(COUNT));
      for (const name of [LOGS.id, LOGS.pinned])
        if (chunks.has(name) && !(hasFirstCount && first.has(name))) writer.rename(name, unlogged(name));
      for (const [name, chunk] of first)
        if ((hasFirstCount || !isPerParticle(name)) && isSame(chunk, chunks.get(name))) chunks.delete(name);
    } else {
      const steady = [...chunks].filter(([name]) => !CHANGING.includes(name));
      this.first = new Map(
        steady.map(([name, { columns, values }]) => [name, { columns, values: values.slice() }]),
      );
    }
    const nameInFile = (name: string): string =>
      writer.names.includes(unlogged(name)) ? unlogged(name) : name;
    return writer.frame(new Map([...chunks].map(([name, chunk]) => [nameInFile(name), chunk])));
  }
}
