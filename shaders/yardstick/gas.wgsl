// The yardstick: the plainest fast step that we know, to show what exactness costs on a GPU. It has floats, equal discs
// in a periodic square, all impulses at once, no order and no counters. Lengths are in diameters, and times in steps.

// A row has one spare cell at its end, and a band is whole rows.
struct Gas { count: u32, across: u32, band: u32, side: f32 }

var<uniform> gas: Gas;
var<storage> discs: array<vec4f>; // position and velocity
var<storage> sorted: array<vec4f>;
var<storage> counts: array<atomic<u32>>; // by cell
var<storage> starts: array<u32>; // by cell
var<storage> orders: array<u32>; // by disc: how many came to its cell before it
var<storage> placed: atomic<u32>;

fn drifted(disc: vec4f) -> vec4f {
  let at = disc.xy + disc.zw;
  return vec4f(at - gas.side * floor(at / gas.side), disc.zw);
}

fn cell_of(at: vec2f) -> vec2u { return min(vec2u(at * (f32(gas.across) / gas.side)), vec2u(gas.across - 1)); }
fn index_of(at: vec2f) -> u32 { return cell_of(at).y * (gas.across + 1) + cell_of(at).x; }
