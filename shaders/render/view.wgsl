// What one picture shows. Pixels count from the top left; `centre` and `size` are in whole units.
const SPEED = 0u;
const TYPE = 1u;
const COLLISION = 2u;
const ORDER = 3u;
const MOST_COLORS = 64u;

struct View {
  pixels: vec2f,
  centre: vec2i,
  size: vec2i,
  periodic: vec2u,
  box: vec4f, // in pixels: left, top, right, bottom
  faces: vec4f,
  scale: f32, // pixels to a whole unit
  type_word: u32, // the column of the discs' types
  angle_word: u32, // likewise, or 0 where they have none
  color_by: u32,
  top_speed: f32,
  fade_steps: f32,
  as_pixels: u32, // whether each vertex is a whole disc, of one pixel
  point_opacity: f32,
  linear_light: u32,
  stop_count: u32, // of `ramp`
  type_count: u32,
  @align(16) outside: vec4f, // it, `floor` and `walls` are multiplied by their alpha
  floor: vec4f,
  solid: vec4f,
  walls: array<vec4f, 4>,
  ramp: array<vec4f, MOST_COLORS>,
  types: array<vec4f, MOST_COLORS>,
}
var<uniform> view: View;

// Whole numbers are subtracted first, so that one disc of a million is placed to a fraction of a pixel.
fn to_pixels(at: vec2i) -> vec2f { return view.pixels / 2 + vec2f(at - view.centre) * vec2f(view.scale, -view.scale); }
fn to_clip(pixel: vec2f) -> vec4f { return vec4f((pixel / view.pixels - 0.5) * vec2f(2, -2), 0, 1); }
fn corner_of(vertex: u32) -> vec2f { return vec2f(f32(vertex & 1), f32((vertex >> 1) & 1)) * 2 - 1; }

// How much of a pixel lies within a rectangle, along each axis.
fn within(pixel: vec2f, edges: vec4f) -> vec2f { return saturate(min(pixel - edges.xy, edges.zw - pixel) + 0.5); }

fn ramp(value: f32) -> vec3f {
  let along = saturate(value) * f32(view.stop_count - 1);
  let stop = min(u32(along), view.stop_count - 2);
  return mix(view.ramp[stop].rgb, view.ramp[stop + 1].rgb, along - f32(stop));
}

fn output(color: vec3f, alpha: f32) -> vec4f {
  if (view.linear_light == 0) { return vec4f(color, alpha); }
  return vec4f(select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color < vec3f(0.04045)), alpha);
}
