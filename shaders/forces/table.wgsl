// The twin of src/physics/forces/table.ts.
import package::lib::{buffers::tables, structs::Interaction};

fn part_of(a: i32, portion: u32) -> i32 { return (a >> 15) * i32(portion) + i32(((bitcast<u32>(a) & 0x7fff) * portion + 0x4000) >> 15); }

fn sizes_of(d: vec2i, cutoff: u32, zeros: u32) -> vec2u {
  let size = vec2u(abs(d));
  // The lesser of the two, with no `min`, which a driver may miscompile after `abs`.
  let excess = size - cutoff;
  let lesser = cutoff + excess * (excess >> vec2u(31));
  return (lesser << vec2u(zeros)) >> vec2u(10);
}

fn square_of(size: vec2u) -> u32 {
  let high = size >> vec2u(7);
  return ((dot(high, high) + (dot(high, size & vec2u(127)) >> 6)) >> 7) | 1;
}

fn place_of(square: u32) -> u32 {
  let zeros = countLeadingZeros(square);
  return ((31 - zeros) << 23) | (((square << zeros) >> 8) & 0x7fffff);
}

// Along x and y, and then its virial. All are 0 beyond the cutoff.
fn table_force(own: Interaction, d: vec2i) -> vec3i {
  let size = sizes_of(d, own.cutoff, own.zeros);
  let square = square_of(size);
  if (square >= own.limit) { return vec3i(0); }
  let place = place_of(square);
  let at = own.table + (place >> 15);
  let value = tables[at] + part_of(tables[at + 1] - tables[at], place & 0x7fff);
  let force = vec2i(part_of(value, size.x >> 7), part_of(value, size.y >> 7));
  return vec3i(select(force, -force, d < vec2i(0)), part_of(value, square >> 8));
}
