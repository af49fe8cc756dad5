// The overlapping pairs of a step. Each disc's pairs form a chain through their ends.
#include "shards.wgsl"

struct Pair {
  slots: array<u32, 2>, // the disc with the lower id first
  next: array<u32, 2>, // the next end in each disc's chain; arrays, since two invocations may write them
  tokens: atomic<u32>, // one for each disc that is ready for this pair, plus FIRST_OF_BOTH
}
const FIRST_OF_BOTH = 4u;
@binding(auto) var<storage, read_write> pairs: array<Pair>;

// By slot: the newest end in the disc's chain. Empty between steps.
@binding(auto) var<storage, read_write> heads: array<atomic<u32>>;

// An end names a pair and one of its two discs.
const NONE = 0u;
fn end_of(pair: u32, side: u32) -> u32 { return 2 * pair + 2 + side; }
fn pair_of(end: u32) -> u32 { return end / 2 - 1; }
fn slots_of(pair: u32) -> vec2u { return vec2u(pairs[pair].slots[0], pairs[pair].slots[1]); }
