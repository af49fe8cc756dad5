// One workgroup moves the walls that the discs push, at the start of a step. At its end, as wave 1, it gives them their
// momentum. The twin is src/physics/surfaces/pistons.ts.
import package::lib::buffers::{control, params, part, tally, ticks};
import package::lib::{arithmetic::{FASTEST, limit_speed, not_negative, scale, scale_biased, wide_shift_down, wide_sum},
  invocation::GROUP, tally::LEFT_IMPULSE};
import package::contacts::hard::trace::fraction_of;
import package::step::schedule::{finishing, now, running};

// Each lane's share of the walls' sums, in their low 64 bits.
var<workgroup> shares: array<array<vec2u, 4>, GROUP>;

fn negated(a: vec2u) -> vec2u { return wide_sum(~a, vec2u(1, 0)); }

// By long division, and at most FASTEST. The divisor is under 2^25.
fn wide_quotient(a: vec2u, divisor: u32) -> i32 {
  var quotient = 0u;
  var rest = 0u;
  for (var k = 0u; k < 64; k++) {
    rest = 2 * rest + (wide_shift_down(a, 63 - k).x & 1);
    let bit = u32(rest >= divisor);
    rest -= bit * divisor;
    quotient = min(2 * quotient + bit, FASTEST);
  }
  return i32(quotient);
}

fn move_piston(side: u32) {
  let axis = side / 2;
  let is_high = (side & 1) == 1;
  let size = params.size[axis];
  let offsets = vec2i(now().low[axis], size - now().high[axis]);
  let most = not_negative(size - params.narrowest[axis] - offsets[1 - (side & 1)]);
  var speed = control.pistons.speeds[side];
  var offset = offsets[side & 1] + scale_biased(speed, params.dt, now().dither);
  if (offset < 0) { offset = -offset; speed = -speed; }
  let is_stopped = offset > most;
  offset -= i32(is_stopped) * (offset - most);
  control.pistons.faces[side] = select(offset, size - offset, is_high);
  control.pistons.speeds[side] = select(speed, 0, is_stopped);
}

fn push_piston(side: u32, impulse: vec2u) {
  let wall = params.walls[side];
  let along = 1 - side / 2;
  let dither = now().dither;
  let pressed = scale_biased(wall.push, scale(wall.push_share, fraction_of(now().high[along] - now().low[along], params.size[along])), dither);
  let is_inward = impulse.y >= 0x80000000;
  let momentum = wide_shift_down(select(impulse, negated(impulse), is_inward), wall.mass_shift);
  let recoil = wide_quotient(wide_sum(momentum, vec2u(u32(scale_biased(wall.mass, i32(dither), 0)), 0)), u32(wall.mass));
  control.pistons.speeds[side] = limit_speed(vec2i(control.pistons.speeds[side] + pressed + select(-recoil, recoil, is_inward))).x;
}

@compute @workgroup_size(GROUP)
fn main(@builtin(local_invocation_index) lane: u32) {
  let copies = params.tally_copies;
  for (var side = 0u; side < 4; side++) {
    var sum = vec2u(0);
    for (var at = 4 * (LEFT_IMPULSE + side) * copies + lane; at < (4 * (LEFT_IMPULSE + side) + 1) * copies; at += GROUP) {
      sum = wide_sum(sum, vec2u(atomicLoad(&tally.words[at]), atomicLoad(&tally.words[at + copies])));
    }
    shares[lane][side] = sum;
  }
  workgroupBarrier();
  if (lane != 0 || !select(running(), finishing(), part.wave == 1)) { return; }
  for (var side = 0u; side < 4; side++) {
    if (control.pistons.is_pushed[side] == 0) { continue; }
    var sum = vec2u(0);
    for (var k = 0u; k < min(GROUP, copies); k++) { sum = wide_sum(sum, shares[k][side]); }
    if (part.wave == 1) {
      push_piston(side, wide_sum(sum, negated(vec2u(control.pistons.low_words[side], control.pistons.high_words[side]))));
      continue;
    }
    control.pistons.low_words[side] = sum.x;
    control.pistons.high_words[side] = sum.y;
    move_piston(side);
  }
}
