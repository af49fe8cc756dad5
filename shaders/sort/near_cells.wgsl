// Tests a disc against those in its own and adjacent cells, once they are sorted: the twin of src/backends/reference/methods/grid.ts.
// WGSL cannot pass a function, so `found(slot, other)` is imported from the stage. It returns whether to go on.
import package::lib::buffers::{bin_starts, grid, shapes};
import package::lib::{arithmetic::shorter, box::nearest, structs::{Level, Shape}, variants::LEVELS};
import package::sort::grid_plan::{bin_at, cell_of, fold_cell, level_of};
import package::stage::found;

var<private> seeker: Shape;
var<private> seeker_slot: u32;
var<private> tested = 0u;

// Cells side by side are one run of slots: (start, end). One loop takes two runs, which evens out
// the work of neighbouring invocations.
fn search_runs(first: vec2u, second: vec2u) {
  let first_length = first.y - first.x;
  let total = first_length + second.y - second.x;
  tested += total;
  if (total == 0) { return; }
  var k = 0u;
  loop { // tested at the end, since software adapters run the body once more after a test at the start
    let other = select(second.x + k - first_length, first.x + k, k < first_length);
    let shape = shapes[other];
    if (shorter(nearest(shape.position - seeker.position), seeker.radius + shape.radius + grid.margin)) {
      if (!found(seeker_slot, other)) { return; }
    }
    k++;
    continuing { break if k == total; }
  }
}

// The bins of a row from one column to another, or an empty run unless `wanted`.
fn run_of(level: Level, row: u32, columns: vec2u, wanted: bool) -> vec2u {
  let bins = bin_at(level, vec2u(0, row)) + columns;
  return select(vec2u(0), vec2u(bin_starts[bins.x], bin_starts[bins.y + 1]), wanted);
}

fn columns_around(level: Level, column: u32) -> vec2u { return vec2u(max(column, 1) - 1, min(column + 1, level.bins.x - 1)); }
fn meets_far_side(level: Level, column: u32) -> bool { return level.wraps.x != 0 && (column == 0 || column + 1 == level.bins.x); }
fn far_column(level: Level, column: u32) -> vec2u { return vec2u(level.bins.x - 1 - column); }

fn search_own_level(level: Level) {
  let bin = fold_cell(level, cell_of(level, seeker.position));
  let is_last = bin + 1 == level.bins;
  let above = select(bin.y + 1, 0, is_last.y);
  let has_above = !is_last.y || level.wraps.y != 0;
  let columns = columns_around(level, bin.x);
  let beside = vec2u(seeker_slot + 1, bin_starts[bin_at(level, vec2u(columns.y, bin.y)) + 1]);
  search_runs(beside, run_of(level, above, columns, has_above));
  if (meets_far_side(level, bin.x)) {
    let far = far_column(level, bin.x);
    search_runs(run_of(level, bin.y, far, is_last.x), run_of(level, above, far, has_above));
  }
}

fn search_coarser_level(level: Level) {
  let bin = fold_cell(level, cell_of(level, seeker.position));
  let rows = level.bins.y;
  for (var above = bin.y; above < bin.y + 3; above++) { // one more than the row, which may be -1
    if (level.wraps.y == 0 && (above == 0 || above > rows)) { continue; }
    let row = select(select(above - 1, 0, above > rows), rows - 1, above == 0);
    var far = vec2u(0);
    if (meets_far_side(level, bin.x)) { far = run_of(level, row, far_column(level, bin.x), true); }
    search_runs(run_of(level, row, columns_around(level, bin.x), true), far);
  }
}

// Returns the number of checks.
fn search_around(slot: u32) -> u32 {
  seeker = shapes[slot];
  seeker_slot = slot;
  let depth = level_of(seeker.radius);
  search_own_level(grid.levels[depth]);
  if (LEVELS) {
    for (var coarser = 0u; coarser < depth; coarser++) { search_coarser_level(grid.levels[coarser]); }
  }
  return tested;
}
