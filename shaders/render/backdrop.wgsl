// All that lies under the discs: the box and its walls.
import package::render::view::{corner_of, output, view, within};

const WALL_PIXELS = 3.0;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f { return vec4f(corner_of(index), 0, 1); }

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
  var color = mix(view.outside, wall, 0.25 * boxed.x * boxed.y); // the body of a piston
  color = mix(color, wall, walled.x * walled.y);
  color = mix(color, view.floor, open.x * open.y);
  return output(color.rgb / max(color.a, 1e-6), color.a);
}
