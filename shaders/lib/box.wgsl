// The twin of src/model/box.ts.
import package::lib::{buffers::params, schedule::now};

// The shortest form of a difference of positions, across periodic edges.
fn nearest(d: vec2i) -> vec2i {
  let half = params.size >> vec2u(1);
  return d + select(vec2i(0), params.period, d < -half) - select(vec2i(0), params.period, d > half);
}

fn wrap(at: vec2i) -> vec2i {
  return at + select(vec2i(0), params.period, at < vec2i(0)) - select(vec2i(0), params.period, at >= params.size);
}

// Wraps a position around periodic axes, and keeps it between the walls of the others.
fn place(at: vec2i) -> vec2i { return clamp(wrap(at), now().low, now().high - 1); }
