// Which step the GPU is on. The host plans ticks ahead; a step without one does nothing.
// A stage that includes this also declares `control`: see step.wgsl and commit.wgsl.
#include "parameters.wgsl"

// Why a step stands unfinished. Until the host has seen to it, every stage does nothing.
const CONTACTS_FULL = 1u;
const NEIGHBORS_FULL = 2u;
const SLICE_SPENT = 3u;
const UNORDERED = 4u; // a long chain or a full cell is yet to be put in the order of ids
const TOO_CROWDED = 5u;

struct Control {
  step: u32, // steps completed, in 32 bits
  stall: u32,
  repeating: u32, // the stall whose search now runs again, and has counted its checks already
  drained: u32, // pairs that the drain has resolved in this step
  depth: u32, // waves that it has needed for them
  last_drained: u32,
  deepest: u32,
}

// The twin of Tick in src/model/clock.ts.
struct Tick {
  gravity: vec2i,
  low: vec2i,
  high: vec2i,
  low_velocity: vec2i,
  high_velocity: vec2i,
  key: vec2u,
  stamp: u32,
  dither: u32,
  sampled: u32,
  planned: u32,
}
const TICKS = 256u; // 16 KiB, the most that compatibility mode allows
@binding(auto) var<uniform> ticks: array<Tick, TICKS>;

fn now() -> Tick { return ticks[control.step % TICKS]; }
fn running() -> bool { return control.stall == 0 && now().planned != 0 && now().stamp == control.step + 1; }

fn place(at: vec2i) -> vec2i {
  let wrapped = at + select(vec2i(0), params.period, at < vec2i(0)) - select(vec2i(0), params.period, at >= params.size);
  return clamp(wrapped, now().low, now().high - 1);
}
