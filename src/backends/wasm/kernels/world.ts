// All that the host and the threads share. The host writes these fields by name: the build reflects their offsets.
// Fields that src/physics has too are explained there.

@unmanaged
export class Motion {
  x: i32;
  y: i32;
  vx: i32;
  vy: i32;
}

@unmanaged
export class Traits {
  radius: i32;
  mass: i32;
  priority: u32;
  index: i32;
}

/** Only in runs that have one of these columns. */
@unmanaged
export class Turning {
  spin: i32;
  angle: i32;
  pinned: u32;
}

/** Only in runs whose hard contacts come to rest. */
@unmanaged
export class Resting {
  sag: i32;
  lastSag: i32;
  flightX: i32;
  flightY: i32;
}

/** Only in runs with forces at a distance. */
@unmanaged
export class NetForce {
  forceX: i32;
  forceY: i32;
}

/** An axis of the box, with this step's span and gravity. */
@unmanaged
export class Axis {
  size: i32;
  /** The size if the axis is periodic, and otherwise 0. */
  period: i32;
  low: i32;
  high: i32;
  lowVelocity: i32;
  highVelocity: i32;
  gravity: i32;
  /** Of a position to a sketch's, with 32 fractional bits: see sketch.ts. */
  sketchScale: u64;
}

@unmanaged
export class Parameters {
  dt: i32;
  restitution: i32;
  gain: i32;
  stiffness: i32;
  fullStiffness: i32;
  deepestSag: i32;
  parting: i32;
  slop: i32;
  lookBack: i32;
  ledge: i32;
  gravityBackX: i32;
  gravityBackY: i32;
  forceCount: i32;
  forces: usize;
  /** Arrays of Surface and of Interaction: see hard/response.ts. */
  surfaces: usize;
  walls: usize;
  interactions: usize;
  interactionCount: i32;
  /** Four words each. */
  sinks: usize;
  sinkCount: i32;
  /** Whether all pairs meet alike, with no force or report, which lets four be answered at once. */
  isPlain: i32;
  /** Whether such pairs may come to rest. */
  rests: i32;
  notesOrigins: i32;
  isInstant: i32;
  /** A bit for each, from the lowest: left, right, bottom, top. */
  openWalls: i32;
}

/** The parameters of kernels/forces/. */
@unmanaged
export class Forces {
  forceMass: i32;
  early: i32;
  late: i32;
  cohesionRange: i32;
  tables: usize;
  /** The Interaction whose table is all the force that any pair has, or 0. */
  soleTable: usize;
  /** Of a Listing in src/backends/engine.ts. */
  reach: i32;
  isListed: i32;
  mayTouch: i32;
  noise: i32;
  lightest: i32;
  lightestRoot: i32;
  propulsion: usize;
  propulsionCount: i32;
  bonds: usize;
  bondCount: i32;
  /** By index, the slot that the disc had when it was last seen. */
  slots: usize;
}

@unmanaged
export class Tick {
  stepNumber: i32;
  dither: i32;
  keyLow: u32;
  keyHigh: u32;
  sampled: i32;
  countsLaps: i32;
  drag: i32;
  removes: i32;
}

@unmanaged
export class World {
  count: i32;
  smallestRadius: i32;
  largestRadius: i32;
  /** Whether no disc has a larger radius than any in the slots before it. */
  largestFirst: i32;
  skin: i32;
  /** Limits of src/core/limits.ts. */
  mostPairs: i32;
  mostInCell: i32;

  /** A disc is several records of four words, each in an array of its own: Motion, Traits, perhaps Turning, Resting and NetForce. */
  motions: usize;
  records: i32;
  hasSpin: i32;
  hasPinned: i32;
  /** From a disc's Motion to its Resting and to its NetForce, in bytes, or 0. */
  resting: usize;
  netForces: usize;
  /** From one such array to the next, in bytes. */
  pitch: usize;
  /** As many arrays again: a sort fills them, and between sorts they are scratch. */
  spare: usize;

  // A word for each slot.
  sketches: usize;
  bins: usize;
  /** Each chunk lists slots here for a moment, from the place of its own first slot on. */
  listed: usize;
  /** A byte for each slot: see hard/resolve.ts. */
  marks: usize;
  /** Two words for each slot: see neighbors.ts. */
  anchors: usize;
  /** The carried columns: a word for each index. */
  id: usize;
  type: usize;
  lastHit: usize;
  sectorX: usize;
  sectorY: usize;
  claim: usize;
  /** Two words for each index: where the disc began the step. */
  origins: usize;
  /** Of soft contacts: eight records of springs for each slot, as many for a sort to fill, and one of kicks. */
  springs: usize;
  spareSprings: usize;
  kicks: usize;

  /** After a sort, bin b holds the slots from starts[b] up to starts[b + 1]. */
  starts: usize;
  binCount: i32;
  levels: usize;
  levelCount: i32;

  chunkCount: i32;
  /** A PairList for each chunk. */
  contacts: usize;
  neighbors: usize;
  /** The columns of the hash. */
  hashed: usize;
  hashedCount: i32;

  // Arrays of the classes in surfaces/ and sources/.
  movers: usize;
  moverCount: i32;
  offers: usize;
  offerCount: i32;
  obstacleSums: usize;
  touches: usize;
  touchesAThread: i32;

  /** Set by any chunk, and read by the host: a neighbour list is stale, or a cell is too crowded. */
  alarm: i32;
}

// Each has a fixed place, so that reading a field is one load. The compiler's own data lies below them.
export const FORCES: usize = 896;
export const WORLD: usize = 1024;
export const X_AXIS: usize = 1280;
export const Y_AXIS: usize = 1344;
export const PARAMETERS: usize = 1408;
export const TICK: usize = 1536;
export const SAMPLING: usize = 1600;
export const OBSTACLES: usize = 1664;
export const THREAD_POOL: usize = 1792;
export const HITS: usize = 1920;
export const SOFTNESS: usize = 2000;
/** Workers look at the chunks at any time, even while the host lays out all else anew. */
export const CHUNKS: usize = 2048;
/** Pairs between chunks are left to one thread, so chunks must not get thin. */
export const MOST_CHUNKS = 256;
/** Whole cache lines, so that threads share none. */
export const CHUNK_BYTES: usize = 640;
/** Where the host's arrays begin. */
export const HEAP: usize = CHUNKS + MOST_CHUNKS * CHUNK_BYTES;

export const world = changetype<World>(WORLD);
export const xAxis = changetype<Axis>(X_AXIS);
export const yAxis = changetype<Axis>(Y_AXIS);
export const params = changetype<Parameters>(PARAMETERS);
export const forces = changetype<Forces>(FORCES);
export const tick = changetype<Tick>(TICK);

export function motionOf(slot: i32): Motion {
  return changetype<Motion>(world.motions + (usize(slot) << 4));
}

export function traitsOf(slot: i32): Traits {
  return changetype<Traits>(world.motions + world.pitch + (usize(slot) << 4));
}

export function turningOf(slot: i32): Turning {
  return changetype<Turning>(world.motions + 2 * world.pitch + (usize(slot) << 4));
}

export function restingOf(slot: i32): Resting {
  return changetype<Resting>(world.motions + world.resting + (usize(slot) << 4));
}

/** Brings a disc into the cache. In a loop with no branch many such reads wait for memory together, and not one by one. */
export function fetch(slot: i32): void {
  load<i32>(changetype<usize>(motionOf(slot)));
  load<i32>(changetype<usize>(traitsOf(slot)));
}

export function netForceOf(slot: i32): NetForce {
  return changetype<NetForce>(world.motions + world.netForces + (usize(slot) << 4));
}

export function isPinned(slot: i32): bool {
  return world.hasPinned !== 0 && turningOf(slot).pinned !== 0;
}
