// The buffers of a pair finder, which src/pairs/gpu.ts holds under the same names. src/pairs/sketch.ts says what a sketch is.

const BRUTE = 0u;
const GRID = 1u;
const NEIGHBORS = 2u;

// Places in a caller's buffer are in words. With a stride of 0 all points have `radius`.
struct Job {
  count: u32,
  method: u32,
  decides: u32, // which candidates are pairs; for `find` the host does that
  capacity: u32, // of `output`
  most_pairs: u32,
  bin_mask: u32,
  row_stride: u32,
  level_stride: u32,
  finest_level: u32,
  list_length: u32, // the words of `lists` for each point
  positions_offset: u32,
  positions_stride: u32,
  radii_offset: u32,
  radii_stride: u32,
  radius: f32,
  distance: f32,
  period: vec2f,
  factor: f32, // a point reaches so many times its radius, plus `extra`
  extra: f32,
}

struct State {
  // These are cleared for each search.
  largest: atomic<u32>, // radius, as its bits
  strayed: atomic<u32>,
  skipped: atomic<u32>,
  found: atomic<u32>, // pairs, counted in batches, so a little short
  // These last as long as the cells.
  spans: vec2f,
  levels: atomic<u32>, // a bit for each that has points
  anchored: u32, // the count of the points
}

// Tells apart the dispatches of a stage that runs more than once.
struct Turn { first: u32, is_last: u32, is_of_bins: u32 }

struct Sketch { at: vec2u, reach: f32, index: u32 }

// docs/library.md describes it to callers.
struct Output { count: u32, missing: u32, skipped: u32, padding: u32, indices: array<u32> }

var<uniform> job: Job;
var<uniform> turn: Turn;
var<storage> state: State;
var<storage> circles: array<vec4u>; // by index: the bits of x, y and radius, and 1 unless it is skipped
var<storage> anchors: array<vec4u>; // the same, when the neighbour list was built
var<storage> sketches: array<Sketch>; // by index
var<storage> sorted: array<Sketch>; // by slot
// Filling a run counts it back down to 0.
var<storage> point_counts: array<atomic<u32>>; // by bin
var<storage> point_starts: array<u32>;
var<storage> pair_counts: array<atomic<u32>>; // by index: the pairs of which it is the lower
var<storage> pair_starts: array<u32>;
var<storage> lists: array<u32>; // word k of a slot is at k * count + slot: the number of its neighbours, then their indices
var<storage> output: Output;

// Whether the points are sorted into cells anew.
fn is_sorting() -> bool { return job.method != NEIGHBORS || atomicLoad(&state.strayed) != 0; }

// Whether more pairs have been found than any output holds, so that the search can give up.
fn has_too_many() -> bool { return atomicLoad(&state.found) > job.most_pairs; }
