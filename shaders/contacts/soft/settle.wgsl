// After the soft pairs: every disc against walls and obstacles, and then all its kicks and gravity at once.
// The twin is src/physics/soft/settle.ts.
import package::lib::buffers::{capsules, carried, control, motions, movers, params, part, rings, shapes, springs, tally, ticks};
import package::lib::{arithmetic::limit_speed, discs::{LAST_HIT, carried_at, disc_in, is_pinned, spin_of, update_disc},
  invocation::{GROUP, Invocation, number_of}, tally::{FORGOTTEN, choose_copy, count_up}};
import package::contacts::soft::{springs::{is_hit, renew_springs, take_kicks}, surfaces::{kicks, touch_surfaces}};
import package::step::schedule::{finishing, now};
import package::surfaces::walls::limit_one;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = part.first + number_of(invocation);
  if (slot >= params.count || !finishing()) { return; }
  choose_copy(slot);
  let before = disc_in(slot);
  kicks = take_kicks(before);
  if (!is_pinned(before)) {
    var disc = touch_surfaces(before);
    let kick = bitcast<vec3i>(kicks);
    disc.velocity = limit_speed(disc.velocity + limit_speed(kick.xy) + now().gravity);
    carried[carried_at(disc, params.spin_word)] = bitcast<u32>(limit_one(spin_of(disc) + limit_one(kick.z)));
    update_disc(slot, before, disc);
  }
  if (is_hit(before)) { carried[carried_at(before, LAST_HIT)] = now().step_number; }
  if (renew_springs(before)) { count_up(FORGOTTEN, 1); }
}
