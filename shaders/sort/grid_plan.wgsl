// From a disc to its cell and bin: the twins are in src/core/grid-plan.ts.
import package::lib::{buffers::grid, structs::Level, variants::{FOLDED, LEVELS}};

fn level_of(radius: i32) -> u32 {
  if (!LEVELS) { return 0; }
  var level = 0u;
  while (level + 1 < grid.level_count && radius <= grid.levels[level + 1].largest_radius) { level++; }
  return level;
}

fn cell_of(level: Level, at: vec2i) -> vec2u { return min(vec2u(at) / level.width, level.cells - 1); }

fn fold_cell(level: Level, cell: vec2u) -> vec2u {
  if (FOLDED) { return cell % level.bins; }
  return cell;
}

fn bin_of(position: vec2i, radius: i32) -> u32 {
  let level = grid.levels[level_of(radius)];
  return bin_at(level, fold_cell(level, cell_of(level, position)));
}

fn bin_at(level: Level, folded: vec2u) -> u32 { return level.first_bin + folded.y * level.bins.x + folded.x; }
