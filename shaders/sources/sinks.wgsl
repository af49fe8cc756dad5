// The twin of src/physics/sources/sinks.ts.
import package::lib::buffers::params;
import package::lib::{arithmetic::{ONE, scale}, box::nearest, discs::Disc, variants::INSTANT};
import package::contacts::hard::trace::fraction_of;
import package::step::schedule::now;

const FAR = 0x40000000;

fn part_between(moved: i32, low: i32, high: i32) -> vec2i {
  let way = select(vec3i(moved, low, high), -vec3i(moved, high, low), moved < 0);
  if (way.y > way.x || way.z < 0) { return vec2i(ONE + 1, -1); }
  var between = vec2i(0, fraction_of(way.z, way.x));
  if (way.y > 0) { between.x = fraction_of(way.y, way.x); }
  return between;
}

fn is_in_sink(at: vec2i) -> bool {
  var inside = false;
  for (var k = 0u; k < params.sink_count; k++) { inside = inside || (all(at >= params.sinks[k].xy) && all(at <= params.sinks[k].zw)); }
  return inside;
}

fn enters_sink(at: vec2i, moved: vec2i, until: i32) -> bool {
  for (var k = 0u; k < params.sink_count; k++) {
    let sink = params.sinks[k] - at.xyxy;
    let across = part_between(moved.x, sink.x, sink.z);
    let up = part_between(moved.y, sink.y, sink.w);
    let ends = vec3i(across.y, up.y, until);
    if (all(vec3i(across.x) <= ends) && all(vec3i(up.x) <= ends)) { return true; }
  }
  return false;
}

fn enters_before_wall(disc: Disc) -> bool {
  let moved = vec2i(scale(disc.velocity.x, params.dt), scale(disc.velocity.y, params.dt));
  let open = vec4u(params.walls[0].open, params.walls[2].open, params.walls[1].open, params.walls[3].open) != vec4u(0);
  let faces = vec4i(now().low + disc.radius, now().high - disc.radius) - disc.position.xyxy;
  let room = select(faces, vec4i(-FAR, -FAR, FAR, FAR), open | (params.period.xyxy != vec4i(0)));
  let until = min(part_between(moved.x, room.x, room.z).y, part_between(moved.y, room.y, room.w).y);
  return until < ONE && enters_sink(disc.position, moved, until);
}

fn has_met_sink(disc: Disc, start: vec2i) -> bool {
  let moved = nearest(disc.position - start);
  let origin = disc.position - moved;
  let sides = select(4u, 1u, all(origin == start));
  for (var side = 0u; side < sides; side++) {
    if (enters_sink(select(origin, start, (vec2u(side) & vec2u(1, 2)) != vec2u(0)), moved, ONE)) { return true; }
  }
  return INSTANT && enters_before_wall(disc);
}
