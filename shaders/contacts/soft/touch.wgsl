// Soft contacts, all at once: the twin of src/physics/soft/touch.ts. Each adds to the kicks of its two discs.
import package::lib::buffers::{carried, control, lists, motions, pairs, params, part, shapes, shards, springs, tally, ticks};
import package::lib::{arithmetic::{ONE, component, crosswise, direction, muldiv, not_negative, scale, scale_biased},
  box::nearest, discs::{Disc, disc_in, is_pinned, spin_of}, invocation::{GROUP, Invocation, number_of}, sums::energy_gain,
  gather::{end_gathering, gather_wide}, tally::{CONTACTS, DEEP_CONTACTS, VIRIAL, choose_copy, count_up}};
import package::contacts::hard::{queue::queued_in, response::{count_collision, rebound, share_of, surface_of_pair}};
import package::contacts::list::slots_of;
import package::contacts::soft::{contact::{Meeting, along_axes, forces_of, share_dither, shared_out, turn_dither},
  springs::{add_kick, find_pair, mark_hit, take_spring}};

fn kick(disc: Disc, force: vec2i, twist: i32, weight: i32) {
  add_kick(disc, shared_out(vec3i(force, twist), weight) * vec3i(1, 1, -2));
}

// Disc a keeps the springs.
fn touch_pair(a: Disc, b: Disc) {
  let place = surface_of_pair(a, b);
  if (place < 0) { return; }
  let surface = params.surfaces[place];
  let line = direction(nearest(b.position - a.position));
  let reach = a.radius + b.radius;
  let lever = muldiv(ONE, line.length, reach);
  let portion = muldiv(ONE, b.radius, reach);
  let velocity = a.velocity - b.velocity;
  let meeting = Meeting(reach - line.length, component(velocity, line.unit),
    crosswise(velocity, line.unit) + scale(spin_of(a) + spin_of(b), lever), scale(spin_of(a), portion) - scale(spin_of(b), ONE - portion));
  let spring = take_spring(a, find_pair(a, b.priority), b.priority, false);
  let forces = forces_of(surface, meeting, spring);

  let share = params.soft.share;
  let weight = share_of(a, b, share);
  let force = along_axes(vec2i(forces.normal, forces.tangential), line.unit);
  let dither = turn_dither();
  let twist = scale_biased(forces.tangential, lever, dither);
  kick(a, -force, twist + scale_biased(forces.brake, portion, dither), weight);
  kick(b, force, twist - scale_biased(forces.brake, ONE - portion, dither), share - weight);

  let free = select(vec2i(a.mass, weight), vec2i(b.mass, share), is_pinned(a));
  gather_wide(VIRIAL, energy_gain(free.x, line.length, scale_biased(forces.normal, free.y, share_dither())));
  if (forces.is_loaded && meeting.overlap > (reach >> 4)) { count_up(DEEP_CONTACTS, 1); }
  if (!spring.is_new) { return; }
  count_collision(a, b, rebound(surface, not_negative(meeting.closing)), line.unit);
  mark_hit(a);
  mark_hit(b);
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_of(invocation);
  let size = lists.contacts;
  let shard = number / size.lanes;
  let lane = number % size.lanes;
  let total = queued_in(shard);
  choose_copy(number);
  if (lane == 0) { count_up(CONTACTS, total); }
  for (var k = lane; k < total; k += size.lanes) {
    var slots = slots_of(shard * size.shard_capacity + k);
    if (shapes[slots.y].radius < shapes[slots.x].radius) { slots = slots.yx; }
    touch_pair(disc_in(slots.x), disc_in(slots.y));
  }
  end_gathering(number);
}
