// Tests a disc against those in its own and adjacent cells: the twin of src/cpu/grid.ts.
// A stage that includes this declares `found(slot, other)`, which returns whether to go on.
#include "grid.wgsl"
#include "readable.wgsl"

@binding(auto) var<storage, read> bin_starts: array<u32>;

var<private> seeker: Body;
var<private> seeker_slot: u32;
var<private> tested = 0u;

fn search_slots(start: u32, end: u32) {
  tested += end - start;
  if (start == end) { return; }
  var other = start;
  loop { // tested at the end, since software adapters run the body once more after a test at the start
    let body = bodies[other];
    if (shorter(nearest(body.at - seeker.at), seeker.radius + body.radius + grid.margin)) {
      if (!found(seeker_slot, other)) { return; }
    }
    other++;
    continuing { break if other == end; }
  }
}

fn search_row(level: Level, column: u32, row: u32) {
  let first = bin_at(level, vec2u(0, row));
  let last = level.bins.x - 1;
  search_slots(bin_starts[first + max(column, 1) - 1], bin_starts[first + min(column + 1, last) + 1]);
  if (level.wraps.x != 0 && (column == 0 || column == last)) {
    search_slots(bin_starts[first + last - column], bin_starts[first + last - column + 1]);
  }
}

fn search_own_level(level: Level) {
  let bin = fold_cell(level, cell_of(level, seeker.at));
  let first = bin_at(level, vec2u(0, bin.y));
  let is_last = bin + 1 == level.bins;
  search_slots(seeker_slot + 1, bin_starts[first + bin.x + select(2u, 1u, is_last.x)]);
  if (is_last.x && level.wraps.x != 0) { search_slots(bin_starts[first], bin_starts[first + 1]); }
  if (!is_last.y || level.wraps.y != 0) { search_row(level, bin.x, select(bin.y + 1, 0, is_last.y)); }
}

fn search_coarser_level(level: Level) {
  let bin = fold_cell(level, cell_of(level, seeker.at));
  let rows = level.bins.y;
  for (var above = bin.y; above < bin.y + 3; above++) { // one more than the row, which may be -1
    if (level.wraps.y == 0 && (above == 0 || above > rows)) { continue; }
    search_row(level, bin.x, select(select(above - 1, 0, above > rows), rows - 1, above == 0));
  }
}

// Returns the number of checks.
fn search_around(slot: u32) -> u32 {
  seeker = bodies[slot];
  seeker_slot = slot;
  let depth = level_of(seeker.radius);
  search_own_level(grid.levels[depth]);
  if (LEVELS) {
    for (var coarser = 0u; coarser < depth; coarser++) { search_coarser_level(grid.levels[coarser]); }
  }
  return tested;
}
