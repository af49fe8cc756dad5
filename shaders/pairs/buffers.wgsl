// The buffers of a pair finder, which src/pairs/gpu.ts holds under the same names. src/pairs/sketch.ts says what a sketch is.

// Places in a caller's buffer are in words. With a stride of 0 all points have `radius`.
struct Job {
  count: u32,
  is_brute: u32,
  decides: u32, // which candidates are pairs; for `find` the host does that
  capacity: u32, // of `output`
  most_pairs: u32,
  bin_mask: u32,
  row_stride: u32,
  level_stride: u32,
  finest_level: u32,
  positions_offset: u32,
  positions_stride: u32,
  radii_offset: u32,
  radii_stride: u32,
  radius: f32,
  distance: f32,
  period: vec2f,
}

// All before `spans` is cleared for each search.
struct State {
  largest: atomic<u32>, // radius, as its bits
  skipped: atomic<u32>,
  found: atomic<u32>, // pairs, counted in batches, so a little short
  levels: atomic<u32>, // a bit for each that has points
  spans: vec2f, // the sides of the torus
}

// Tells apart the dispatches of a stage that runs more than once.
struct Turn { first: u32, is_last: u32 }

struct Sketch { at: vec2u, reach: f32, index: u32 }

// docs/library.md describes it to callers.
struct Output { count: u32, missing: u32, skipped: u32, padding: u32, indices: array<u32> }

var<uniform> job: Job;
var<uniform> turn: Turn;
var<storage> state: State;
var<storage> circles: array<vec4u>; // by index: the bits of x, y and radius, and 1 unless it is skipped
var<storage> sketches: array<Sketch>; // by index
var<storage> sorted: array<Sketch>; // by slot
// Filling a run counts it back down to 0.
var<storage> point_counts: array<atomic<u32>>; // by bin
var<storage> point_starts: array<u32>;
var<storage> pair_counts: array<atomic<u32>>; // by index: the pairs of which it is the lower
var<storage> pair_starts: array<u32>;
var<storage> output: Output;

// Whether more pairs have been found than any output holds, so that the search can give up.
fn has_too_many() -> bool { return atomicLoad(&state.found) > job.most_pairs; }
