// The contact rule: the twin of collide in src/model/contact.ts.
#include "random.wgsl"
#include "response.wgsl"
#include "tally.wgsl"
#include "writable.wgsl"

// The disc in the first slot has the lower id.
fn collide(slot: vec2u) {
  let a = bodies[slot.x];
  let b = bodies[slot.y];
  let d = nearest(b.at - a.at);
  let reach = a.radius + b.radius;
  let coincide = all(d == vec2i(0));
  let line = direction(select(d, vec2i(1 << 23, bitcast<i32>((a.rank + b.rank) * GOLDEN) >> 8), coincide));
  let overlap = reach - select(line.length, 0, coincide);
  if (overlap <= 0) { return; }

  let va = velocities[slot.x];
  let vb = velocities[slot.y];
  let response = respond(params.restitution, params.resting_speed, overlap, component(va - vb, line.unit));
  let mass = vec2i(traits[a.rank].mass, traits[b.rank].mass);
  let total = mass.x + mass.y;
  let share_of_a = muldiv(response.impulse, mass.y, total);
  if (response.push > 0) { // most resting contacts have none
    bodies[slot.x].at = place(a.at - scale_vector(muldiv(response.push, mass.y, total), line.unit));
    bodies[slot.y].at = place(b.at + scale_vector(muldiv(response.push, mass.x, total), line.unit));
  }
  velocities[slot.x] = limit_speed(va - scale_vector(share_of_a, line.unit));
  velocities[slot.y] = limit_speed(vb + scale_vector(muldiv(response.impulse, mass.x, total), line.unit));

  if (response.old > (reach >> 4)) { count_up(DEEP_CONTACTS, 1); }
  if (response.impulse == 0) { return; }
  count_up(COLLISIONS, 1);
  add_up(VIRIAL, wide_times(wide_product(u32(mass.x), u32(share_of_a)), u32(reach)));
  traits[a.rank].last_hit = now().stamp;
  traits[b.rank].last_hit = now().stamp;
}
