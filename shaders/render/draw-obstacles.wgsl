// A rectangle for each obstacle, with a smooth capsule in it. One of a negative radius has no area.
import package::render::view::{corner_of, output, to_clip, to_pixels, view, within};

const LEAST_PIXELS = 0.75; // of radius: a segment may have none

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) offset: vec2f, // from its middle, along and across
  @location(1) half_length: f32,
  @location(2) radius: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) ends: vec4i, @location(1) radius: i32) -> Corner {
  let start = to_pixels(ends.xy);
  let half = (to_pixels(ends.zw) - start) / 2;
  let half_length = length(half);
  let along = select(vec2f(1, 0), half / max(half_length, 1e-6), half_length > 1e-6);
  let pixels = max(LEAST_PIXELS, f32(radius) * view.scale);
  let offset = corner_of(index) * (vec2f(half_length, 0) + pixels + 0.5) * f32(radius >= 0);
  let pixel = start + half + offset.x * along + offset.y * vec2f(-along.y, along.x);
  return Corner(to_clip(pixel), offset, half_length, pixels);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
  let distance = length(max(abs(corner.offset) - vec2f(corner.half_length, 0), vec2f(0)));
  let inside = within(corner.position.xy, view.box);
  return output(view.solid.rgb, saturate(corner.radius + 0.5 - distance) * inside.x * inside.y);
}
