// The cells in which a disc's six nearest neighbours are sought: see src/measure/bond-order.ts.
const UNSETTLED = 1073741824;
const LEFT_OUT = 1073741825;

struct Round { width: vec2u, cells: vec2u, reach: i32, mask: u32, is_first: u32 }
var<uniform> nearest_round: Round;
var<storage> nearest_heads: array<atomic<u32>>; // by bin: a slot plus one, or 0
var<storage> nearest_links: array<u32>; // by slot: the next of its bin, likewise
var<storage> psi6: array<vec2i>; // by index

fn nearest_cell(at: vec2i) -> vec2u { return min(vec2u(at) / nearest_round.width, nearest_round.cells - 1); }
fn nearest_bin(cell: vec2u) -> u32 { return (cell.y * (nearest_round.cells.x | 1) + cell.x) & nearest_round.mask; }
