// Answers questions about each arithmetic function. src/backends/gpu/known-answers.ts asks and marks them.
import package::lib::{arithmetic::{chance_of, direction, dithered_share, geometric_mean, high_product, limit_speed, longer, magnitude, minus_log2, muldiv, not_negative, scale_biased, shorter, small_quotient},
  invocation::{GROUP, Invocation, number_of}, random::draw, sums::energy_gain};
import package::contacts::hard::{sag::{damped, sag_after}, trace::{fraction_of, half_chord, over_square}};
import package::sources::{sinks::part_between, sizes::radius_after};
import package::methods::stochastic::sight::meets_capsule;
import package::contacts::soft::{contact::{Easing, next_press}, springs::likeness, surfaces::is_one_surface};
import package::forces::{kicks::over_mass, stir::{sine_of, triangular}, table::{part_of, place_of, sizes_of, square_of}};
import package::surfaces::walls::{gaussian, rayleigh};

const HIGH_PRODUCT = 0u;
const SCALE = 1u;
const MULDIV = 2u;
const GEOMETRIC_MEAN = 3u;
const MAGNITUDE = 4u;
const DIRECTION = 5u;
const SHORTER = 6u;
const LONGER = 7u;
const LIMIT_SPEED = 8u;
const MINUS_LOG2 = 9u;
const CHANCE_OF = 10u;
const DRAW = 11u;
const RAYLEIGH = 12u;
const GAUSSIAN = 13u;
const FRACTION_OF = 14u;
const HALF_CHORD = 15u;
const NOT_NEGATIVE = 16u;
const OVER_SQUARE = 17u;
const SMALL_QUOTIENT = 18u;
const ENERGY_GAIN = 19u;
const RADIUS_AFTER = 20u;
const PART_BETWEEN = 21u;
const MEETS_CAPSULE = 22u;
const DITHERED_SHARE = 23u;
const DAMPED = 24u;
const SAG_AFTER = 25u;
const NEXT_PRESS = 26u;
const LIKENESS = 27u;
const IS_ONE_SURFACE = 28u;
const PART_OF = 29u;
const TABLE_PLACE = 30u;
const OVER_MASS = 31u;
const SINE_OF = 32u;
const TRIANGULAR = 33u;

struct Question { topic: u32, a: i32, b: i32, c: i32, answer: i32 }
var<storage> questions: array<Question>;

fn answer(topic: u32, a: i32, b: i32, c: i32) -> i32 {
  switch (topic) {
    case HIGH_PRODUCT: { return i32(high_product(u32(a), u32(b))); }
    case SCALE: { return scale_biased(a, b, u32(c)); }
    case MULDIV: { return muldiv(a, b, c); }
    case DITHERED_SHARE: { return dithered_share(a, b, c, u32(a) & 0x3fffff); }
    case GEOMETRIC_MEAN: { return geometric_mean(a, b); }
    case MAGNITUDE: { return magnitude(vec2i(a, b)); }
    case DIRECTION: { return direction(vec2i(a, b)).unit[c]; }
    case SHORTER: { return i32(shorter(vec2i(a, b), c)); }
    case LONGER: { return i32(longer(vec2i(a, b), c)); }
    case LIMIT_SPEED: { return limit_speed(vec2i(a - b)).x; }
    case MINUS_LOG2: { return minus_log2(u32(a)); }
    case CHANCE_OF: { return i32(chance_of(vec2u(u32(a), u32(b)))); }
    case DRAW: { return i32(draw(vec2u(u32(c), ~u32(c)), u32(a), u32(b))); }
    case RAYLEIGH: { return rayleigh(a, u32(b)); }
    case FRACTION_OF: { return fraction_of(a, b); }
    case HALF_CHORD: { return half_chord(a, b); }
    case DAMPED: { return damped(a, -b); }
    case SAG_AFTER: { return sag_after(a, b, -c, (a & 1) == 1); }
    case NOT_NEGATIVE: { return not_negative(-a); }
    case OVER_SQUARE: { return over_square(a, vec2i(b, c)); }
    case SMALL_QUOTIENT: { return i32(small_quotient(u32(a), u32(b))); }
    case ENERGY_GAIN: {
      let words = energy_gain(a, b, c);
      return bitcast<i32>(words.x ^ words.y ^ words.z ^ words.w);
    }
    case RADIUS_AFTER: { return radius_after(u32(a), u32(b), vec2i(1, 1 + c)); }
    case PART_BETWEEN: {
      let part = part_between(a, b, b + c);
      return bitcast<i32>(bitcast<u32>(part.x) ^ (bitcast<u32>(part.y) << 8));
    }
    case MEETS_CAPSULE: {
      let eye = bitcast<vec2i>(vec2u(u32(a), u32(a) << 16)) >> vec2u(3);
      let point = bitcast<vec2i>(vec2u(u32(b), u32(b) << 16)) >> vec2u(3);
      return i32(meets_capsule(i32(u32(c) >> 3), c & 0xffffff, 99, eye, point));
    }
    case NEXT_PRESS: { return next_press(Easing(50, 40000, 9000), a, b, c, a - b, 12345); }
    case LIKENESS: { return likeness(u32(a), u32(b)); }
    case IS_ONE_SURFACE: { return i32(is_one_surface(a, b - c, c)); }
    case PART_OF: { return part_of(a, u32(b)); }
    case TABLE_PLACE: { return i32(place_of(square_of(sizes_of(vec2i(a, b), u32(c), countLeadingZeros(u32(c)))))); }
    case OVER_MASS: { return over_mass(-a, b, c); }
    case SINE_OF: { return sine_of(a); }
    case TRIANGULAR: { return triangular(u32(a)); }
    default: { return gaussian(a, u32(b)); }
  }
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_of(invocation);
  if (number >= arrayLength(&questions)) { return; }
  let question = questions[number];
  questions[number].answer = answer(question.topic, question.a, question.b, question.c);
}
