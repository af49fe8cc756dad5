// The twin of src/core/box.ts.
import package::lib::buffers::params;
import package::step::schedule::now;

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

// The twin of `sectorOf` in src/core/laps.ts.
fn sector_of(at: vec2i) -> vec2u { return vec2u(at) / (vec2u(params.size + 15) >> vec2u(4)); }

// The twin of `followSector` in src/core/laps.ts.
fn follow_sector(before: vec2u, at: vec2i) -> vec2u { return before + ((sector_of(at) - before + 8) & vec2u(15)) - 8; }

// The twin of `isPastOpenWall` in src/physics/sources/exchange.ts.
fn is_past_open_wall(at: vec2i) -> bool {
  let open = vec4u(params.walls[0].open, params.walls[2].open, params.walls[1].open, params.walls[3].open) != vec4u(0);
  return any(open & vec4(at <= now().low, at >= now().high - 1));
}
