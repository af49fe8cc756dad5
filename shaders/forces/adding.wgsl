// What the stages share that add to the forces on discs. The twins are in src/physics/forces/.
import package::lib::buffers::{carried_sums, params, shards};
import package::lib::{arithmetic::{Direction, ONE, scale, scale_vector, wide_less, wide_sum}, structs::Surface, sums::energy_gain};
import package::contacts::hard::trace::fraction_of;
import package::step::schedule::running;

// Of the invocation's pairs, in 128 bits.
var<private> virial: vec4u;

// A search that has stalled will run again, and these stages after it.
fn is_adding() -> bool { return running() && atomicLoad(&shards.stall) == 0; }

// The second of two indices gets the force, and the first its opposite.
fn add_force(indices: vec2u, force: vec2i) {
  let at = indices * params.carried_words + params.force_word;
  for (var axis = 0u; axis < 2; axis++) {
    atomicSub(&carried_sums[at.x + axis], bitcast<u32>(force[axis]));
    atomicAdd(&carried_sums[at.y + axis], bitcast<u32>(force[axis]));
  }
}

fn add_virial(force: i32, length: i32) {
  let added = energy_gain(params.dt, length, force);
  let low = wide_sum(virial.xy, added.xy);
  virial = vec4u(low, wide_sum(wide_sum(virial.zw, added.zw), vec2u(u32(wide_less(low, added.xy)), 0)));
}

fn attract(indices: vec2u, line: Direction, force: i32) {
  if (line.length == 0) { return; }
  add_force(indices.yx, scale_vector(force, line.unit));
  add_virial(-force, line.length);
}

fn cohesion_at(surface: Surface, gap: i32) -> i32 {
  if (gap <= 0) { return surface.cohesion; }
  return scale(surface.cohesion, ONE - fraction_of(gap, surface.cohesion_range));
}
