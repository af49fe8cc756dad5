// A square for each disc, with a smooth circle in it. Vertices 4 to 15 are its images across periodic edges.
import package::render::view::{corner_of, output, to_clip, to_pixels, view, within};

const LEAST_PIXELS = 0.8; // of radius: a lone disc stays visible however far out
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
  let crosses = (vec2u(index) & vec2u(4, 8)) != vec2u(0);
  let shift = select(vec2i(0), view.size, at < vec2i(radius)) - select(vec2i(0), view.size, at > view.size - radius);
  let opacity = select(1.0, 1 - view.blur, radius <= view.largest_grain);
  let shown = opacity * tint.a > 0 && !any(crosses & (shift == vec2i(0)));
  let pixels = max(LEAST_PIXELS, f32(radius) * view.scale);
  let offset = corner_of(index) * select(0.0, pixels + 0.5, shown);
  let centre = to_pixels(at + select(vec2i(0), shift, crosses));
  let angle = (255 * tint.a - 1) / 254 * radians(360);
  let mark = vec3f(MARK_PLACE * vec2f(cos(angle), -sin(angle)), MARK_SIZE) * pixels;
  let is_marked = tint.a < 1 && pixels >= LEAST_MARKED_PIXELS;
  return Corner(to_clip(centre + offset), offset, pixels, vec4f(tint.rgb, opacity), select(vec3f(-1), mark, is_marked));
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
  let inside = select(vec2f(1), within(corner.position.xy, view.box), view.periodic != vec2u(0));
  let cover = saturate(corner.radius + 0.5 - length(corner.offset));
  let marked = saturate(corner.mark.z + 0.5 - distance(corner.offset, corner.mark.xy));
  return output(corner.color.rgb * (1 - MARK_DARKNESS * marked), corner.color.a * cover * inside.x * inside.y);
}
