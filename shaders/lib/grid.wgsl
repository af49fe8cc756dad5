// The cells that src/model/grid-plan.ts has planned.
#include "discs.wgsl"
#include "step.wgsl"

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
