// The forces between the listed pairs, all at once: the twin of src/physics/forces/pairs.ts.
import package::lib::buffers::{carried_sums, control, lists, motions, neighbor_shards, neighbors, params, shapes, shards, tables, tally, ticks};
import package::lib::{arithmetic::{direction, shorter}, box::nearest, discs::DISC_TYPE, invocation::{GROUP, Invocation, number_of},
  shards::COUNTERS, tally::{RANGED_VIRIAL, add_up, choose_copy}, variants::{COHESION, INTERACTIONS, TABLES}};
import package::contacts::hard::response::interaction_of;
import package::forces::{adding::{add_force, add_virial, attract, cohesion_at, is_adding, virial}, table::table_force};

fn type_at(index: u32) -> u32 { return atomicLoad(&carried_sums[index * params.carried_words + DISC_TYPE]); }

fn add_pair_forces(i: u32, j: u32) {
  let d = nearest(shapes[j].position - shapes[i].position);
  let indices = vec2u(motions[i].index, motions[j].index);
  var own = -1;
  if (INTERACTIONS) { own = interaction_of(type_at(indices.x), type_at(indices.y)); }
  var place = 0;
  if (own >= 0) {
    let interaction = params.interactions[own];
    place = interaction.surface;
    var force = vec3i(0);
    if (TABLES && interaction.cutoff > 0) { force = table_force(interaction, d); }
    if (any(force != vec3i(0))) {
      add_force(indices, force.xy);
      add_virial(force.z, i32(1u << (32 - interaction.zeros)));
    }
  }
  if (!COHESION || place < 0) { return; }
  let surface = params.surfaces[place];
  let reach = shapes[i].radius + shapes[j].radius;
  if (surface.cohesion == 0 || !shorter(d, reach + surface.cohesion_range)) { return; }
  let line = direction(d);
  attract(indices, line, cohesion_at(surface, line.length - reach));
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_of(invocation);
  let size = lists.neighbors;
  let shard = number / size.lanes;
  if (shard >= size.shards || !is_adding()) { return; }
  let listed = min(atomicLoad(&neighbor_shards.words[shard * COUNTERS]), size.shard_capacity);
  for (var k = number % size.lanes; k < listed; k += size.lanes) {
    let pair = neighbors[shard * size.shard_capacity + k];
    add_pair_forces(pair.x, pair.y);
  }
  choose_copy(number);
  add_up(RANGED_VIRIAL, virial);
}
