// Finds each pair once. The first turn counts it for its lower index, and the last, after the scan, writes it there.
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::pairs::buffers::{Sketch, circles, has_too_many, job, output, pair_counts, pair_starts, point_starts,
  sorted, state, turn};
import package::pairs::{cells::{bin_at, cell_of, cells_of, level_of}, exact::are_near};

const PARTNERS = 4096u; // of brute force, to an invocation
const BATCH = 64u; // pairs that an invocation finds before it adds them to the shared count

var<private> point: Sketch;
var<private> own_slot: u32;
var<private> found = 0u;
var<private> has_given_up = false;

fn offer(other: u32) {
  if (job.decides != 0) {
    if (!are_near(circles[point.index].xyz, circles[other].xyz)) { return; }
  }
  let lower = min(point.index, other);
  if (turn.is_last == 0) {
    atomicAdd(&pair_counts[lower], 1);
    found++;
    if (found % BATCH == 0) { has_given_up = atomicAdd(&state.found, BATCH) > job.most_pairs; }
    return;
  }
  let place = pair_starts[lower] + atomicSub(&pair_counts[lower], 1) - 1;
  if (place >= job.capacity) { return; }
  output.indices[2 * place] = lower;
  output.indices[2 * place + 1] = max(point.index, other);
}

// Slots from `first` up to `end`, which should be those of some cells of a row. Other cells may share their bins.
struct Run { first: u32, end: u32, level: u32, cell: vec2u, columns: u32 }

fn is_of(run: Run, other: Sketch) -> bool {
  let cell = cell_of(other, cells_of(run.level));
  return level_of(other) == run.level && cell.y == run.cell.y && cell.x - run.cell.x < run.columns;
}

fn search_run(run: Run) {
  let steps = state.spans * 0x1p-32;
  for (var slot = run.first; slot < run.end && !has_given_up; slot++) {
    let other = sorted[slot];
    let gap = vec2f(bitcast<vec2i>(other.at - point.at)) * steps;
    let reach = point.reach + other.reach;
    if (reach < 0 || dot(gap, gap) > reach * reach) { continue; }
    if (job.is_brute != 0 || is_of(run, other)) { offer(other.index); }
  }
}

// Larger points never look for smaller ones. On its own level a point takes the later slots.
fn search_cells() {
  let own_level = level_of(point);
  for (var levels = atomicLoad(&state.levels) & ((2u << own_level) - 1); levels != 0; levels &= levels - 1) {
    let level = firstTrailingBit(levels);
    let cells = cells_of(level);
    let around = min(cells, vec2u(3));
    let corner = cell_of(point, cells) + cells - 1;
    for (var k = 0u; k < around.x * around.y; ) {
      let across = k % around.x;
      let cell = (corner + vec2u(across, k / around.x)) % cells;
      let bin = bin_at(level, cell);
      // As many as lie side by side, on the torus and in the table.
      let columns = min(around.x - across, min(cells.x - cell.x, job.bin_mask + 1 - bin));
      let first = max(point_starts[bin], select(0, own_slot + 1, level == own_level));
      search_run(Run(first, point_starts[bin + columns], level, cell, columns));
      k += columns;
    }
  }
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  own_slot = select(number_of(invocation), invocation.id.x, job.is_brute != 0);
  if (own_slot >= job.count || has_too_many()) { return; }
  point = sorted[own_slot];
  if (job.is_brute == 0) {
    search_cells();
    return;
  }
  let first = (turn.first + invocation.id.y) * PARTNERS;
  search_run(Run(max(first, own_slot + 1), min(first + PARTNERS, job.count), 0, vec2u(), 0));
  // With many invocations to a point, what is short of a batch could add up to more than a count holds.
  if (found % BATCH != 0) { atomicAdd(&state.found, found % BATCH); }
}
