// Brute force, in tiles of GROUP discs. Tile t meets the tiles t + k, around the end, for k up to half
// their number: every two tiles meet once, and every workgroup has as much to do.
import package::lib::buffers::{control, heads, lists, pairs, params, part, shapes, shards, tally, ticks};
import package::lib::{arithmetic::shorter, box::nearest, invocation::GROUP, shards::hopeless,  turns::group_in_turn};
import package::contacts::list::{end_search, hold};
import package::step::schedule::running;

const MEETINGS = 32u; // of tiles, to a workgroup
const FLOAT_ERROR = 256.0; // more than floats can misjudge a distance within the box

var<workgroup> tile: array<vec4f, GROUP>; // x, y, radius

fn rough(slot: u32) -> vec4f {
  if (slot >= params.count) { return vec4f(0, 0, -1e18, 0); }
  return vec4f(vec2f(shapes[slot].position), f32(shapes[slot].radius), 0);
}

fn test_exactly(slot: u32, other: u32) {
  let a = shapes[slot];
  let b = shapes[other];
  if (!hopeless && shorter(nearest(b.position - a.position), a.radius + b.radius)) { hold(slot, other); }
}

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let tiles = (params.count + GROUP - 1) / GROUP;
  let own_tile = group_in_turn(group.x);
  if (!running() || own_tile >= tiles) { return; }
  let slot = own_tile * GROUP + lane;
  let mine = rough(slot);
  let reach = mine.z + FLOAT_ERROR;
  let around = select(vec2f(0x1p31), vec2f(params.period), params.period != vec2i(0));
  // With an even number of tiles, opposite ones would meet from both sides.
  let meetings = tiles / 2 + u32(tiles % 2 == 1 || own_tile < tiles / 2);
  let first_meeting = (part.first + group.y) * MEETINGS;
  var checks = 0u;
  for (var k = first_meeting; k < min(first_meeting + MEETINGS, meetings); k++) {
    let start = ((own_tile + k) % tiles) * GROUP;
    workgroupBarrier();
    tile[lane] = rough(start + lane);
    workgroupBarrier();
    for (var j = 0u; j < GROUP; j++) {
      let other = tile[j];
      let straight = abs(other.xy - mine.xy);
      let apart = min(straight, around - straight);
      if (max(apart.x, apart.y) - other.z < reach) {
        if (k > 0 || j > lane) { test_exactly(slot, start + j); }
      }
    }
    checks += min(GROUP, params.count - start) - select(0, lane + 1, k == 0);
  }
  end_search(slot, select(0, checks, slot < params.count));
}
