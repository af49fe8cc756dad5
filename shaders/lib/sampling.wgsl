// The stochastic rule for one pair: the twin of src/model/sampling.ts.
#include "cells.wgsl"
#include "random.wgsl"
#include "tally.wgsl"
#include "writable.wgsl"

override KINETIC = false;
const DENSEST = 2936013;
const MOST_SHARES = 1073741824;

@binding(auto) var<storage, read> bin_starts: array<u32>;

fn share_of_cell(radius: i32) -> i32 {
  let size = muldiv(ONE, min(radius, params.share_radius), params.share_radius);
  return scale(params.largest_share, scale(size, size));
}

// What the 3 x 3 cells around `cell` hold. The last answer is kept, as the next pair mostly shares it.
struct Crowding { cell: vec2u, shares: i32, cells: i32 }
var<private> crowding = Crowding();

fn find_crowding(centre: vec2u) {
  if (crowding.cells > 0 && all(crowding.cell == centre)) { return; }
  crowding = Crowding(centre, 0, 0);
  let level = grid.levels[0];
  let first = vec2i(cell_of(level, now().low));
  let last = vec2i(cell_of(level, now().high - 1));
  let wraps = (params.period != vec2i(0)) & (level.cells > vec2u(2));
  for (var k = 0u; k < 9; k++) {
    let near = vec2i(centre + vec2u(k % 3, k / 3)) - 1;
    if (any(((near < first) | (near > last)) & !wraps)) { continue; }
    let cell = vec2u(select(select(near, first, near > last), last, near < first));
    let bin = bin_at(level, fold_cell(level, cell));
    crowding.cells++;
    for (var slot = bin_starts[bin]; slot < bin_starts[bin + 1]; slot++) {
      if (FOLDED && any(cell_of(level, bodies[slot].at) != cell)) { continue; }
      crowding.shares = min(MOST_SHARES, crowding.shares + share_of_cell(bodies[slot].radius));
    }
  }
}

fn rate_of(a: Body, b: Body) -> i32 {
  let rate = muldiv(params.rate, a.radius + b.radius, 2 * params.largest_radius);
  if (!KINETIC) { return rate; }
  find_crowding(cell_of(grid.levels[0], a.at));
  let others = crowding.shares - share_of_cell(a.radius) - share_of_cell(b.radius);
  let packing = i32(min(DENSEST, u32(others) / u32(crowding.cells)));
  return muldiv(rate, (ONE - ((7 * packing) >> 4)) >> 3, scale(ONE - packing, ONE - packing));
}

fn hazard_of(speed: u32, rate: i32) -> vec2u { return wide_shift_down(wide_product(speed, u32(rate)), params.rate_shift); }

fn scatter_pair(slot: vec2u, rank: vec2u, heading: vec2i, bits: u32) {
  let offset = i32((bits >> 9) | 1) - ONE;
  let normal = turned(heading, vec2i(geometric_mean(ONE - offset, ONE + offset), offset));
  let va = velocities[slot.x];
  let vb = velocities[slot.y];
  let closing = component(va - vb, normal);
  if (closing <= 0) { return; }
  let impulse = closing + scale(closing, params.restitution);
  let mass = vec2i(traits[rank.x].mass, traits[rank.y].mass);
  velocities[slot.x] = limit_speed(va - scale_vector(muldiv(impulse, mass.y, mass.x + mass.y), normal));
  velocities[slot.y] = limit_speed(vb + scale_vector(muldiv(impulse, mass.x, mass.x + mass.y), normal));
  count_up(COLLISIONS, 1);
  traits[rank.x].last_hit = now().stamp;
  traits[rank.y].last_hit = now().stamp;
}

fn share_cell(slot: vec2u) -> bool {
  return !FOLDED || all(cell_of(grid.levels[0], bodies[slot.x].at) == cell_of(grid.levels[0], bodies[slot.y].at));
}

fn bits_of(slot: vec2u) -> u32 { return draw(now().key, bodies[slot.x].rank, bodies[slot.y].rank); }

// The chance is never above the hazard, which rules out most pairs in a few float operations.
fn may_collide(slot: vec2u) -> bool {
  let relative = vec2f(velocities[slot.x] - velocities[slot.y]);
  let speed_needed = f32(bits_of(slot)) * params.speed_per_hazard;
  return speed_needed * speed_needed <= dot(relative, relative) * 1.001;
}

fn sample_pair(slot: vec2u) {
  let a = bodies[slot.x];
  let b = bodies[slot.y];
  let bits = bits_of(slot);
  let relative = direction(velocities[slot.x] - velocities[slot.y]);
  if (bits < chance_of(hazard_of(u32(relative.length), rate_of(a, b)))) {
    scatter_pair(slot, vec2u(a.rank, b.rank), relative.unit, redraw(bits));
  }
}
