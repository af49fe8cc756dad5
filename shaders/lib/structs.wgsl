// The layout of what the buffers hold. Lengths, speeds and masses are in the whole-number units of src/core/.

// A disc's two records, of 16 bytes each. A search reads only the first.
struct Shape { position: vec2i, radius: i32, priority: u32 }
struct Motion { velocity: vec2i, mass: i32, index: u32 }

// What governs a step: src/physics/parameters.ts explains each member.
struct Surface {
  restitution: i32,
  rests: u32,
  heated: u32,
  thermal_speed: i32,
  damping: i32,
  slip_damping: i32,
  pull: i32,
  friction: i32,
  rolling_friction: i32,
  cohesion: i32,
  cohesion_range: i32,
  kick: i32,
  @size(16) passes: u32,
}
struct Softness {
  share: i32,
  deepest: i32,
  gain: i32,
  stiffness: i32,
  shallow: i32,
  per_step: i32,
  press_rate: i32,
  shear_rate: i32,
  rounding: i32,
  easing: i32,
  least_eased: i32,
  resting_speed: i32,
}
struct Wall { surface: Surface, open: u32, slide: i32, mass: i32, mass_shift: u32, push: i32, @size(12) push_share: i32 }
struct Interaction {
  types: vec2u,
  become_types: vec2u,
  surface: i32,
  table: u32,
  cutoff: u32,
  zeros: u32,
  limit: u32,
  core: i32,
  chance: u32,
  least_impact: i32,
}
struct Propulsion { disc_type: u32, push: i32, share: i32, wobble: i32 }
struct Force { position: vec2i, radius: i32, strength: i32, share: i32, @size(12) strength_back: i32 }
struct StepParameters {
  size: vec2i,
  period: vec2i, // the size of a periodic axis, and 0 for a walled one
  gravity_back: vec2i,
  least_impulse: vec2u, // of a hit that is reported
  narrowest: vec2i,
  count: u32, // live discs; `exchange` changes it
  capacity: u32, // discs that the buffers hold
  tally_copies: u32, // of each sum
  carried_words: u32, // for each disc
  sector_word: u32, // among them
  spin_word: u32, // the angle follows it
  pinned_word: u32,
  sag_word: u32, // the other columns of resting contacts follow it
  force_word: u32, // along x, and then y
  claims_word: u32, // where those of reactions begin in the tally
  most_hits: u32, // in a step
  impulses_word: u32, // where those of the obstacles begin in the tally
  dt: i32,
  gain: i32,
  stiffness: i32,
  full_stiffness: i32,
  deepest_sag: i32,
  parting: i32,
  slop: i32,
  look_back: i32,
  ledge: i32,
  lightest: i32,
  lightest_root: i32,
  noise: i32,
  force_mass: i32,
  early: i32,
  late: i32,
  cohesion_range: i32,
  propulsion_count: u32,
  force_count: u32,
  interaction_count: u32,
  sink_count: u32,
  hit_type_count: u32,
  map_cell_size: u32,
  map_columns: u32,
  map_margin: u32,
  rate: i32,
  rate_shift: u32,
  speed_per_hazard: f32,
  largest_radius: i32,
  share_radius: i32,
  largest_share: i32,
  @align(16) soft: Softness,
  walls: array<Wall, 4>,
  forces: array<Force, 32>,
  surfaces: array<Surface, 64>,
  interactions: array<Interaction, 64>,
  propulsion: array<Propulsion, 16>,
  sinks: array<vec4i, 64>,
  hit_types: array<vec4u, 4>,
}
struct Capsule {
  start: vec2i,
  heading: vec2i,
  pivot: vec2i,
  length: i32,
  radius: i32,
  next: u32,
  owner: u32, // the index of its obstacle, times 256, plus its place in `surfaces`
}

// The twin of BOND in src/physics/forces/bonds.ts.
struct Bond { a: u32, b: u32, length: i32, deepest: i32, gain: i32, stiffness: i32, most_stretch: i32, is_broken: u32 }

// What the host works out for each step besides its tick, in rings: see src/backends/gpu/rings.ts.
struct Rings { steps: u32, movers: u32, offers: u32, candidates: u32 } // the rings' length, and each step's room in them
struct Mover {
  capsule: Capsule, // a negative length ends a step's list
  zone: vec4i,
  start_before: vec2i,
  heading_before: vec2i,
  velocity: vec2i,
  turn: i32,
  span: i32,
  hollow: u32,
}
struct Offer {
  zone: vec4i,
  radius: vec2i, // the smallest and the largest
  mass: vec2i, // of those two
  velocity: vec2i,
  disc_type: u32,
  source: u32,
  is_fresh: u32,
  first_size: u32,
  due: u32,
  most_owed: u32,
  limit: u32,
  first: u32,
  count: u32,
}
struct Candidate { position: vec2i, velocity: vec2i }

// The twin of Population in src/physics/sources/exchange.ts.
struct Population {
  count: u32,
  used: u32,
  next_id: u32,
  has_changed: u32, // in this step
  leavers: atomic<u32>,
  owed: array<u32, 64>,
  made: array<u32, 64>,
  words: array<atomic<u32>>, // the deepest intrusion on each of the step's candidates, then the leavers' slots
}

// The twin of Tick in src/physics/clock.ts.
struct Tick {
  gravity: vec2i,
  low: vec2i,
  high: vec2i,
  low_velocity: vec2i,
  high_velocity: vec2i,
  key: vec2u,
  step_number: u32,
  dither: u32,
  drag: i32,
  flags: u32,
}
const PLANNED = 1u;
const SAMPLED = 2u;
const COUNTS_LAPS = 4u;
const REMOVES = 8u;
const TICKS = 256u; // 16 KiB, the largest uniform buffer of compatibility mode

// The walls that the discs push, by side. The ticks know nothing of them.
struct Pistons {
  is_pushed: vec4u,
  faces: vec4i,
  speeds: vec4i, // inward
  low_words: vec4u, // of the momentum that the discs had given each when the step began
  high_words: vec4u,
}

// How far the GPU has come. The host reads it back after each batch of steps.
struct Control {
  step: u32, // steps completed, in 32 bits
  stall: u32, // why this step stands unfinished, or 0: see src/backends/gpu/stalls.ts
  repeating: u32, // the stall whose search now runs again, and has counted its checks already
  drained: u32, // pairs that the drain has resolved in this step
  depth: u32, // waves that it has needed for them
  last_drained: u32, // `drained` of the step before
  deepest: u32, // the greatest `depth` of any step
  answered: u32, // whether the step's contacts are, so that the stages after them may run
  watch: u32, // whether the next step waits for the alarm to be checked, or for the host: see step/watch.wgsl
  pistons: Pistons,
}

// Tells apart the dispatches of a stage that runs several times.
struct Part {
  first: u32, // the disc or row at which this slice starts
  turn: u32, // of a search: see turns.wgsl
  turns: u32,
  wave: u32, // 0 for `link`, and one more than the last wave's for the drain
  waves_left: u32, // between this dispatch and the drain
  resumes: u32, // whether it carries on a step that stalled with SLICE_SPENT
}

// The cells that src/core/grid-plan.ts has planned.
struct Level { width: vec2u, cells: vec2u, bins: vec2u, wraps: vec2u, first_bin: u32, @size(12) largest_radius: i32 }
struct Grid {
  level_count: u32,
  bin_count: u32,
  margin: i32, // a search finds the pairs closer than their radii plus this
  skin: i32, // the part of that which lets discs move
  on_demand: u32, // whether the discs are sorted only when the neighbour list is stale
  crowd: u32, // see Thresholds in src/backends/gpu/sizes.ts
  most_ordered: u32,
  first_member: u32, // in `bin_starts`
  @align(16) levels: array<Level, 8>,
}

// A list in shards: see shards.wgsl.
struct ListSize {
  shards: u32, // a power of two
  shard_capacity: u32, // entries
  lanes: u32, // invocations that read each shard
  limit: u32, // entries that the whole list could ever grow to
}
struct Lists { contacts: ListSize, neighbors: ListSize, longest_chain: u32 }
struct Shards {
  stall: atomic<u32>, // raised by a search; the drain copies it to `control`
  lost: atomic<u32>, // at least half the entries that did not fit
  drain_length: atomic<u32>, // of the drain's queue
  long_chains: atomic<u32>, // that `link` has left to sort-chains.wgsl
  @align(128) words: array<atomic<u32>>, // COUNTERS for each shard, then the contacts' queues
}

// A contact: see contacts/list.wgsl.
struct Pair {
  slots: array<u32, 2>, // the disc with the lower priority first
  next: array<u32, 2>, // the next end in each disc's chain; arrays, since two invocations may write them
  tokens: atomic<u32>, // one for each disc that is ready for this pair, plus OLDEST_OF_BOTH, plus 256 times the waves that gave them
}

// A merge sort of one chain, at some point of its work: see chains.wgsl.
struct ChainSort {
  first: u32,
  last: u32, // of what this pass has merged
  width: u32, // of the runs that are sorted already; 0 once the whole chain is
  merges: u32, // in this pass
  left: u32,
  lefts: u32, // the ends that remain in the left run
  right: u32,
  rights: u32,
  skips: u32, // the ends before the right run starts
}

// A stochastic bin with too many discs for one invocation, and the next of its waves.
struct Crowd { bin: u32, wave: u32 }
struct Crowds { listed: atomic<u32>, finished: atomic<u32>, stall: atomic<u32>, entries: array<Crowd> }

struct Sums {
  fastest: atomic<u32>,
  hits: atomic<u32>, // it goes on counting once their records are full
  kept_hits: atomic<u32>, // of the steps before this one
  dropped_hits: atomic<u32>,
  @align(128) words: array<atomic<u32>>,
}
struct Bins { count: vec2u, width: vec2u } // a histogram has only x
struct Choice { by_type: u32, word: u32, value: u32 } // see choice.wgsl
