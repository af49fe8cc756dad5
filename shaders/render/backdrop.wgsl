// All that lies under the discs: the box, its walls, and the field.
import package::render::view::{corner_of, output, view, within};

const WALL_PIXELS = 3.0;

var<storage> field: array<u32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f { return vec4f(corner_of(index), 0, 1); }

fn cell_at(cell: vec2i) -> vec4f {
  let inside = clamp(cell, vec2i(0), view.cells - 1);
  return unpack4x8unorm(field[inside.y * view.cells.x + inside.x]);
}

fn field_at(pixel: vec2f) -> vec4f {
  let at = (pixel - view.box.xw) / (view.box.zy - view.box.xw) * vec2f(view.cells) - 0.5;
  let cell = vec2i(floor(at));
  let part = fract(at);
  let below = mix(cell_at(cell), cell_at(cell + vec2i(1, 0)), part.x);
  return mix(below, mix(cell_at(cell + vec2i(0, 1)), cell_at(cell + 1), part.x), part.y);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let pixel = position.xy;
  let thickness = select(vec2f(WALL_PIXELS), vec2f(0), view.periodic != vec2u(0));
  let rim = vec4f(-thickness, thickness);
  let boxed = within(pixel, view.box + rim);
  let walled = within(pixel, view.faces + rim);
  let open = within(pixel, view.faces);

  let far = pixel > (view.faces.xy + view.faces.zw) / 2;
  let wall = view.walls[select(select(3, 2, far.y), select(0, 1, far.x), open.x < open.y)];
  var floor = view.floor;
  if (view.blur > 0 && open.x * open.y > 0) {
    let haze = field_at(pixel) * view.blur;
    floor = floor * (1 - haze.a) + haze;
  }
  var color = mix(view.outside, wall, 0.25 * boxed.x * boxed.y); // the body of a piston
  color = mix(color, wall, walled.x * walled.y);
  color = mix(color, floor, open.x * open.y);
  return output(color.rgb / max(color.a, 1e-6), color.a);
}
