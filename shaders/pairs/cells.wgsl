// From a sketch to its cell and bin: the twins are in kernels/pairs/cells.ts.
import package::lib::arithmetic::high_product;
import package::pairs::buffers::{Sketch, job, state};

const TOP_EXPONENT = 125u; // of a reach on level 0, which is from a quarter to a half

fn level_of(sketch: Sketch) -> u32 {
  return min(TOP_EXPONENT - min(bitcast<u32>(sketch.reach) >> 23, TOP_EXPONENT), job.finest_level);
}
fn cells_of(level: u32) -> vec2u { return max(vec2u(state.spans * f32(1u << level)), vec2u(1)); }
fn cell_of(sketch: Sketch, cells: vec2u) -> vec2u { return vec2u(high_product(sketch.at.x, cells.x), high_product(sketch.at.y, cells.y)); }
fn bin_at(level: u32, cell: vec2u) -> u32 { return (cell.x + cell.y * job.row_stride + level * job.level_stride) & job.bin_mask; }

fn bin_of(sketch: Sketch) -> u32 {
  let level = level_of(sketch);
  return bin_at(level, cell_of(sketch, cells_of(level)));
}
