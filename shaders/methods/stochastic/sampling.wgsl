// The stochastic rule for one pair: the twin of src/physics/stochastic/sampling.ts.
import package::lib::buffers::{bin_starts, grid, motions, params, shapes};
import package::lib::{arithmetic::{ONE, chance_of, component, direction, geometric_mean, muldiv, scale, scale_vector, turned, wide_product, wide_shift_down},
  box::is_past_open_wall, discs::{Disc, TwoDiscs, disc_in}, random::{draw, redraw},
  variants::{FINISHED_LATER, FOLDED, KINETIC, MOVERS, OBSTACLES}};
import package::contacts::hard::response::{exchange_impulse, rebound, share_of, surface_of_pair};
import package::methods::stochastic::{members::member, sight::is_hidden};
import package::sort::grid_plan::{bin_at, cell_of, fold_cell};
import package::step::schedule::now;

const DENSEST = 2936013;
const MOST_TURNS = 8;
const MOST_SHARES = 1073741824;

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
    for (var entry = bin_starts[bin]; entry < bin_starts[bin + 1]; entry++) {
      let slot = member(entry);
      if (FOLDED && any(cell_of(level, shapes[slot].position) != cell)) { continue; }
      crowding.shares = min(MOST_SHARES, crowding.shares + share_of_cell(shapes[slot].radius));
    }
  }
}

fn rate_of(a: Disc, b: Disc) -> i32 {
  let rate = muldiv(params.rate, a.radius + b.radius, 2 * params.largest_radius);
  if (!KINETIC) { return rate; }
  find_crowding(cell_of(grid.levels[0], a.position));
  let others = crowding.shares - share_of_cell(a.radius) - share_of_cell(b.radius);
  let packing = i32(min(DENSEST, u32(others) / u32(crowding.cells)));
  return muldiv(rate, (ONE - ((7 * packing) >> 4)) >> 3, scale(ONE - packing, ONE - packing));
}

fn chance_at(speed: u32, rate: i32) -> u32 {
  let hazard = wide_shift_down(wide_product(speed, u32(rate)), params.rate_shift);
  if (KINETIC) { return select(hazard.x, 0xffffffff, hazard.y > 0); }
  return chance_of(hazard);
}

fn is_at_opening(disc: Disc, other: Disc, impulse: i32, normal: vec2i) -> bool {
  let velocity = disc.velocity + scale_vector(share_of(disc, other, impulse), normal);
  let origin = disc.position - vec2i(scale(velocity.x, params.dt), scale(velocity.y, params.dt));
  return is_past_open_wall(disc.position) || is_past_open_wall(origin);
}

// Turns the velocities as a collision at a random offset would. `heading` is that of a, as b sees it.
fn deflect(a: Disc, b: Disc, heading: vec2i, bits: u32) -> TwoDiscs {
  let offset = i32((bits >> 9) | 1) - ONE;
  let normal = turned(heading, vec2i(geometric_mean(ONE - offset, ONE + offset), offset));
  let closing = component(a.velocity - b.velocity, normal);
  let place = surface_of_pair(a, b);
  if (closing <= 0 || place < 0) { return TwoDiscs(a, b); }
  let impulse = rebound(params.surfaces[place], closing);
  if (FINISHED_LATER && (is_at_opening(a, b, impulse, -normal) || is_at_opening(b, a, impulse, normal))) { return TwoDiscs(a, b); }
  return exchange_impulse(a, b, impulse, normal);
}

fn share_cell(slot: vec2u) -> bool {
  return !FOLDED || all(cell_of(grid.levels[0], shapes[slot.x].position) == cell_of(grid.levels[0], shapes[slot.y].position));
}

// The chance is never above the hazard, which rules out most pairs in a few float operations.
fn may_collide(slot: vec2u) -> bool {
  let relative = vec2f(motions[slot.x].velocity - motions[slot.y].velocity);
  let bits = draw(now().key, shapes[slot.x].priority, shapes[slot.y].priority);
  let speed_needed = f32(bits) * params.speed_per_hazard;
  return speed_needed * speed_needed <= dot(relative, relative) * 1.001;
}

fn are_cells_cut() -> bool { return OBSTACLES || MOVERS || any(now().high - now().low < params.size); }

fn misses_point(disc: Disc, bits: u32) -> bool {
  let width = grid.levels[0].width;
  let share = vec2i(vec2u(bits & 0xffff, bits >> 16) << vec2u(6));
  let at = vec2i(vec2u(disc.position) / width * width) + vec2i(scale(i32(width.x), share.x), scale(i32(width.y), share.y));
  return any((at < now().low) | (at >= now().high)) || is_hidden(disc, at);
}

fn sample_pair(slot: vec2u) {
  let a = disc_in(slot.x);
  let b = disc_in(slot.y);
  let bits = draw(now().key, a.priority, b.priority);
  let relative = direction(a.velocity - b.velocity);
  let rate = rate_of(a, b);
  for (var turns = 1; bits >= chance_at(u32(relative.length), turns * rate); turns++) {
    let may_go_on = KINETIC && turns < MOST_TURNS && (turns + 1) * rate <= params.rate;
    if (!may_go_on || !are_cells_cut() || !misses_point(a, draw(now().key, bits, u32(turns)))) { return; }
  }
  if (is_hidden(a, b.position)) { return; }
  let after = deflect(a, b, relative.unit, redraw(bits));
  motions[slot.x].velocity = after.a.velocity;
  motions[slot.y].velocity = after.b.velocity;
}
