// How a contact answers: the twin of Response in src/model/contact.ts.
#include "parameters.wgsl"

struct Response { push: i32, impulse: i32, resting: bool, old: i32 }

fn respond(restitution: i32, resting_speed: i32, overlap: i32, closing: i32) -> Response {
  let approach = closing & ~(closing >> 31); // max(0, closing), in a form that no negation can be folded into
  let fresh = min(overlap, scale(approach, params.dt));
  if (closing < resting_speed && closing > -resting_speed) {
    let held = min(overlap, params.slop);
    let spring = held * params.per_step;
    return Response(overlap - held, clamp(closing + (spring >> 2), 0, spring), true, overlap - fresh);
  }
  return Response(overlap + scale(fresh, restitution), approach + scale(approach, restitution), false, overlap - fresh);
}
