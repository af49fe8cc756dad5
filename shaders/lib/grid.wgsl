// The cells that src/model/grid-plan.ts has planned.
#include "discs.wgsl"
#include "step.wgsl"

// A scene without these is compiled without their code.
override LEVELS = false; // whether there is more than one
override FOLDED = false; // whether a bin holds several cells

struct Level { width: vec2u, cells: vec2u, bins: vec2u, wraps: vec2u, first_bin: u32, @size(12) largest_radius: i32 }
struct Grid {
  level_count: u32,
  bin_count: u32,
  margin: i32, // a search finds the pairs closer than their radii plus this
  on_demand: u32, // whether the discs are sorted only when the neighbour list is stale
  levels: array<Level, 8>,
}
@binding(auto) var<uniform> grid: Grid;

// The stamp of the latest step that found the neighbour list stale.
@binding(auto) var<uniform> stale: u32;

fn sorting() -> bool { return running() && (grid.on_demand == 0 || stale == now().stamp); }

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

fn bin_at(level: Level, folded: vec2u) -> u32 { return level.first_bin + folded.y * level.bins.x + folded.x; }
