// Gives each disc its colour, since a vertex shader cannot look up its traits, and adds it to the field.
#include "../lib/readable.wgsl"
#include "../lib/step.wgsl"
#include "view.wgsl"

@binding(auto) var<storage, read_write> tints: array<u32>;
@binding(auto) var<storage, read_write> sums: array<atomic<u32>>; // four to a cell: see smooth-field.wgsl

fn add_to_field(body: Body, paint: vec3f) {
  let cell = clamp(vec2i(vec2f(body.at) / vec2f(view.size) * vec2f(view.cells)), vec2i(0), view.cells - 1);
  let at = 4 * (cell.y * view.cells.x + cell.x);
  let size = f32(body.radius) / view.mean_radius;
  let weight = max(1, round(size * size * f32(MEAN_WEIGHT)));
  let amounts = vec4u(round(vec4f(paint * 255, 1) * weight));
  for (var k = 0; k < 4; k++) {
    if (amounts[k] != 0) { atomicAdd(&sums[at + k], amounts[k]); }
  }
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = index_of(invocation);
  if (slot >= view.count) { return; }
  let body = bodies[slot];
  var color: vec3f;
  var paint: vec3f; // what the field averages
  if (view.color_by == TYPE) {
    color = view.types[traits[body.rank].kind % TYPES].rgb;
    paint = color;
  } else if (view.color_by == SPEED) {
    let speed = min(2, length(vec2f(velocities[slot])) / view.top_speed);
    color = ramp(speed);
    paint.r = speed * speed;
  } else {
    let hit = traits[body.rank].last_hit;
    paint.r = select(saturate(1 - f32(control.step - hit) / view.fade_steps), 0.0, hit == 0);
    color = ramp(paint.r);
  }
  tints[slot] = pack4x8unorm(vec4f(color, 1));
  if (view.blur > 0 && body.radius <= view.largest_grain) { add_to_field(body, paint); }
}
