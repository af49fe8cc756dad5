// What governs a step: src/model/parameters.ts explains each member.
#include "arithmetic.wgsl"
#include "invocation.wgsl"

struct Wall { restitution: i32, resting_speed: i32, heated: u32, thermal_speed: i32 }
struct Force { at: vec2i, radius: i32, strength: i32, @size(16) share: i32 }
struct StepParameters {
  size: vec2i,
  period: vec2i, // the size of a periodic axis, and 0 for a walled one
  count: u32,
  stripes: u32, // of the tally
  dt: i32,
  restitution: i32,
  resting_speed: i32,
  slop: i32,
  per_step: i32,
  lightest_root: i32,
  force_count: u32,
  map_cell_size: u32,
  map_columns: u32,
  rate: i32,
  rate_shift: u32,
  speed_per_hazard: f32,
  largest_radius: i32,
  share_radius: i32,
  largest_share: i32,
  @align(16) walls: array<Wall, 4>,
  forces: array<Force, 32>,
}
@binding(auto) var<uniform> params: StepParameters;

fn nearest(d: vec2i) -> vec2i {
  let half = params.size >> vec2u(1);
  return d + select(vec2i(0), params.period, d < -half) - select(vec2i(0), params.period, d > half);
}
