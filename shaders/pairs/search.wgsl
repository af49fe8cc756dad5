// Finds each pair once. The first turn counts it for its lower index, and the last, after the scan, writes it there.
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::pairs::buffers::{BRUTE, NEIGHBORS, Sketch, bins, circles, is_hopeless, is_sorting, job, lists, output, runs,
  sorted, state, turn};
import package::pairs::{cells::{bin_at, cell_of, cells_of, level_of}, exact::are_near};

const PARTNERS = 4096u; // of brute force, to an invocation
const BATCH = 64u;

var<private> seeker: Sketch;
var<private> seeker_slot: u32;
var<private> candidates = 0u;
var<private> hits = 0u;
var<private> has_given_up = false;

fn offer(other: u32) {
  if (job.decides != 0 && !are_near(circles[seeker.index].xyz, circles[other].xyz)) { return; }
  let lower = min(seeker.index, other);
  if (turn.is_last == 0) {
    atomicAdd(&runs[lower], 1);
    hits++;
    if (hits % BATCH == 0) { has_given_up = atomicAdd(&state.hits, BATCH) > job.most_pairs; }
    return;
  }
  let place = atomicSub(&runs[lower], 1) - 1;
  if (place >= job.capacity) { return; }
  output.indices[2 * place] = lower;
  output.indices[2 * place + 1] = max(seeker.index, other);
}

fn is_listing() -> bool { return job.method == NEIGHBORS && turn.is_last == 0 && is_sorting(); }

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
    let gap = vec2f(bitcast<vec2i>(other.at - seeker.at)) * steps;
    let reach = seeker.reach + other.reach;
    if (reach < 0 || dot(gap, gap) > reach * reach) { continue; }
    if (job.method != BRUTE && !is_of(run, other)) { continue; }
    candidates++;
    if (is_listing() && candidates < job.list_length) { lists[candidates * job.count + seeker_slot] = other.index; }
    offer(other.index);
  }
}

// Larger points never look for smaller ones. On its own level a point takes the later slots.
fn search_cells() {
  let own = level_of(seeker);
  for (var levels = atomicLoad(&state.levels) & ((2u << own) - 1); levels != 0; levels &= levels - 1) {
    let level = firstTrailingBit(levels);
    let cells = cells_of(level);
    let around = min(cells, vec2u(3));
    let corner = cell_of(seeker, cells) + cells - 1;
    for (var k = 0u; k < around.x * around.y; ) {
      let across = k % around.x;
      let cell = (corner + vec2u(across, k / around.x)) % cells;
      let bin = bin_at(level, cell);
      // As many as lie side by side, on the torus and in the table.
      let columns = min(around.x - across, min(cells.x - cell.x, job.bin_mask + 1 - bin));
      let first = max(atomicLoad(&bins[bin]), select(0, seeker_slot + 1, level == own));
      search_run(Run(first, atomicLoad(&bins[bin + columns]), level, cell, columns));
      k += columns;
    }
  }
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  seeker_slot = select(number_of(invocation), invocation.id.x, job.method == BRUTE);
  if (seeker_slot >= job.count || is_hopeless()) { return; }
  seeker = sorted[seeker_slot];
  if (job.method == BRUTE) {
    let first = (turn.first + invocation.id.y) * PARTNERS;
    search_run(Run(max(first, seeker_slot + 1), min(first + PARTNERS, job.count), 0, vec2u(), 0));
    // With many invocations to a point, what is short of a batch could add up to more than a count holds.
    if (hits % BATCH != 0) { atomicAdd(&state.hits, hits % BATCH); }
    return;
  }
  // A point with more neighbours than its list holds searches the cells, which are as old as the list.
  if (job.method == NEIGHBORS && !is_listing() && lists[seeker_slot] < job.list_length) {
    for (var k = 1u; k <= lists[seeker_slot]; k++) { offer(lists[k * job.count + seeker_slot]); }
    return;
  }
  search_cells();
  if (is_listing()) { lists[seeker_slot] = candidates; }
}
