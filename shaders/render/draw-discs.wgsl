// A square for each disc, with a smooth circle in it. Vertices 4 to 15 are its images across periodic edges.
import package::render::view::{corner_of, output, to_clip, to_pixels, view, within};

const POINT_RADIUS = 1.4; // in pixels: a smaller disc is a square of whole pixels, as in src/render/options.ts
const ROOT_PI = 1.7724539;
const OUT_OF_SIGHT = vec2f(-8);
// A disc that turns has a dark dot, as in src/render/flat/discs.ts.
const LEAST_MARKED_PIXELS = 3.0;
const MARK_PLACE = 0.55;
const MARK_SIZE = 0.22;
const MARK_DARKNESS = 0.55;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) offset: vec2f,
  @location(1) radius: f32,
  @location(2) color: vec4f,
  @location(3) mark: vec3f, // its centre and radius
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) at: vec2i, @location(1) radius: i32, @location(2) tint: vec4f) -> Corner {
  let crosses = (vec2u(select(index, 0, view.as_pixels != 0)) & vec2u(4, 8)) != vec2u(0);
  let shift = select(vec2i(0), view.size, at < vec2i(radius)) - select(vec2i(0), view.size, at > view.size - radius);
  let shown = tint.a > 0 && !any(crosses & (shift == vec2i(0)));
  let pixels = f32(radius) * view.scale;
  let centre = select(OUT_OF_SIGHT, to_pixels(at + select(vec2i(0), shift, crosses)), shown);
  if (pixels < POINT_RADIUS || !shown) {
    let half_side = select(0.0, max(1, floor(ROOT_PI * pixels + 0.5)) / 2, shown);
    let middle = floor(centre - half_side + 0.5) + half_side;
    let corner = select(corner_of(index) * half_side, vec2f(0), view.as_pixels != 0);
    return Corner(to_clip(middle + corner), vec2f(0), 1, vec4f(tint.rgb, view.point_opacity), vec3f(-1));
  }
  let offset = corner_of(index) * (pixels + 0.5);
  let angle = (255 * tint.a - 1) / 254 * radians(360);
  let mark = vec3f(MARK_PLACE * vec2f(cos(angle), -sin(angle)), MARK_SIZE) * pixels;
  let is_marked = tint.a < 1 && pixels >= LEAST_MARKED_PIXELS;
  return Corner(to_clip(centre + offset), offset, pixels, vec4f(tint.rgb, 1), select(vec3f(-1), mark, is_marked));
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
  let inside = select(vec2f(1), within(corner.position.xy, view.box), view.periodic != vec2u(0));
  let cover = saturate(corner.radius + 0.5 - length(corner.offset));
  let marked = saturate(corner.mark.z + 0.5 - distance(corner.offset, corner.mark.xy));
  return output(corner.color.rgb * (1 - MARK_DARKNESS * marked), corner.color.a * cover * inside.x * inside.y);
}
