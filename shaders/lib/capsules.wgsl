// The obstacles, by cell: the twin of CapsuleMap in src/model/parameters.ts.
#include "parameters.wgsl"

// Entry c is the first of cell c, or has a negative radius where the cell has none. `next` is 0 at the last.
struct Capsule { at: vec2i, heading: vec2i, length: i32, radius: i32, next: u32 }
@binding(auto) var<storage, read> capsules: array<Capsule>;

fn first_capsule(at: vec2i) -> Capsule {
  let cell = vec2u(at) / params.map_cell_size;
  return capsules[cell.y * params.map_columns + cell.x];
}

fn lengthwise(capsule: Capsule, at: vec2i) -> i32 { return component(at - capsule.at, capsule.heading); }

fn sideways(capsule: Capsule, at: vec2i) -> i32 {
  let d = at - capsule.at;
  return scale(d.y, capsule.heading.x) - scale(d.x, capsule.heading.y);
}

fn side_of(capsule: Capsule, at: vec2i) -> i32 { return select(1, -1, sideways(capsule, at) < 0); }
