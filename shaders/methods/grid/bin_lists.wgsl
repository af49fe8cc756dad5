// Each bin has a linked list of its discs, which is made anew in every step while the discs stay in their slots.
// `bin_heads` has its first slot, and `links` the rest. A head bears the stamp of its step, so that an older one reads as
// the end of a list, and no step has to empty the bins.
import package::lib::buffers::{bin_heads, control, links};
import package::sort::grid_plan::bin_of;

const END = 16777216u; // of a list, as is any higher number: LIMITS.discs
const STAMPS = 128u; // clear-bins.wgsl runs more often than they come round

fn stamp() -> u32 { return END * (1 + control.step % STAMPS); }

// XOR with this step's stamp gives back the slot of a head from this step, and END or more for an older one.
fn list_disc(slot: u32, position: vec2i, radius: i32) {
  links[slot] = atomicExchange(&bin_heads[bin_of(position, radius)], slot ^ stamp()) ^ stamp();
}
