// The first stage of the counting sort.
#include "arrivals.wgsl"
#include "cells.wgsl"

@binding(auto) var<storage, read_write> unsorted: array<Body>;
@binding(auto) var<storage, read_write> arrivals: array<Arrival>;
@binding(auto) var<storage, read_write> bin_counts: array<atomic<u32>>;

fn count_disc(slot: u32, body: Body, its_velocity: vec2i) {
  let level = grid.levels[level_of(body.radius)];
  let bin = bin_at(level, fold_cell(level, cell_of(level, body.at)));
  unsorted[slot] = body;
  arrivals[slot] = Arrival(its_velocity, bin, atomicAdd(&bin_counts[bin], 1));
}
