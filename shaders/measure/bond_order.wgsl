// The cells in which a disc's six nearest neighbours are sought: see src/measure/bond-order.ts.
const UNSETTLED = 1073741824;
const LEFT_OUT = 1073741825;

struct Round { width: vec2u, cells: vec2u, reach: i32, mask: u32, is_first: u32 }
var<uniform> bond_round: Round;
var<storage> bond_heads: array<atomic<u32>>; // by bin: a slot plus one, or 0
var<storage> bond_links: array<u32>; // by slot: the next of its bin, likewise
var<storage> bonds: array<vec2i>; // by index

fn bond_cell(at: vec2i) -> vec2u { return min(vec2u(at) / bond_round.width, bond_round.cells - 1); }
fn bond_bin(cell: vec2u) -> u32 { return (cell.y * (bond_round.cells.x | 1) + cell.x) & bond_round.mask; }
