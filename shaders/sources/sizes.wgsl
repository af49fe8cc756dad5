// The twins are `radiusAfter` and `discAt` in src/physics/sources/exchange.ts.
import package::lib::{arithmetic::{ONE, muldiv, scale}, random::GOLDEN, structs::{Motion, Offer}};

fn radius_after(made: u32, first_size: u32, radii: vec2i) -> i32 {
  return radii.x + scale(radii.y - radii.x, i32((first_size + made * GOLDEN) >> 10));
}

fn motion_of(offer: Offer, velocity: vec2i, radius: i32, index: u32) -> Motion {
  if (offer.mass.x == offer.mass.y) { return Motion(velocity, offer.mass.x, index); }
  let size = muldiv(ONE, radius, offer.radius.y);
  let slowing = muldiv(ONE, offer.radius.x, radius);
  let thermal = velocity - offer.velocity;
  let mass = max(u32(offer.mass.x), u32(scale(scale(offer.mass.y, size), size)));
  return Motion(offer.velocity + vec2i(scale(thermal.x, slowing), scale(thermal.y, slowing)), i32(mass), index);
}
