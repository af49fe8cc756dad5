// Tests each disc against those in its own and adjacent cells: the twin of src/backends/reference/methods/grid.ts.
import package::lib::buffers::{control, grid, heads, links, lists, pairs, params, part, shapes, shards, tally, ticks};
import package::lib::{arithmetic::shorter, box::nearest, invocation::{GROUP, Invocation}, shards::hopeless, structs::{Level, Shape},
  turns::number_in_turn, variants::LEVELS};
import package::contacts::list::{end_search, hold};
import package::methods::grid::bin_lists::{END, stamp};
import package::sort::grid_plan::{bin_at, cell_of, fold_cell, level_of};
import package::step::schedule::running;

var<storage> bin_heads: array<u32>; // as in lib/buffers.wgsl, but only read

var<private> seeker: Shape;
var<private> seeker_slot: u32;
var<private> checks = 0u;

// The disc to test next, and the first of each list that waits. One loop takes them all, which evens out the work of
// neighbouring invocations.
var<private> next = END;
var<private> waiting = vec4u(END);

fn add_list(first: u32) {
  waiting = select(waiting, vec4u(next, waiting.xyz), first < END);
  next = select(next, first, first < END);
}

// A column or a row, which may be one before the first or after the last.
fn wrapped(at: u32, count: u32) -> u32 { return select(select(at, 0, at == count), count - 1, at > count); }

fn add_bin(level: Level, own: vec2u, offset: vec2i) {
  let bin = own + bitcast<vec2u>(offset);
  let first = bin_heads[bin_at(level, vec2u(wrapped(bin.x, level.bins.x), wrapped(bin.y, level.bins.y)))] ^ stamp();
  add_list(select(END, first, all((bin < level.bins) | (level.wraps != vec2u(0)))));
}

fn search_lists() {
  if (next >= END) { return; }
  loop { // tested at the end, since software adapters run the body once more after a test at the start
    let shape = shapes[next];
    let link = links[next];
    checks++;
    if (shorter(nearest(shape.position - seeker.position), seeker.radius + shape.radius)) { hold(seeker_slot, next); }
    next = select(waiting.x, link, link < END);
    waiting = select(vec4u(waiting.yzw, END), waiting, link < END);
    continuing { break if next >= END || hopeless; }
  }
}

// Half of what lies around it, so that each pair is tested once.
fn search_own_level(level: Level) {
  let bin = fold_cell(level, cell_of(level, seeker.position));
  add_list(links[seeker_slot]); // the discs after it in its own bin
  add_bin(level, bin, vec2i(1, 0));
  add_bin(level, bin, vec2i(-1, 1));
  add_bin(level, bin, vec2i(0, 1));
  add_bin(level, bin, vec2i(1, 1));
  search_lists();
}

fn search_coarser_level(level: Level) {
  let bin = fold_cell(level, cell_of(level, seeker.position));
  for (var row = -1; row <= 1; row++) {
    add_bin(level, bin, vec2i(-1, row));
    add_bin(level, bin, vec2i(0, row));
    add_bin(level, bin, vec2i(1, row));
    search_lists();
  }
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  seeker_slot = number_in_turn(invocation);
  if (!running()) { return; }
  if (seeker_slot < params.count) {
    seeker = shapes[seeker_slot];
    let depth = level_of(seeker.radius);
    search_own_level(grid.levels[depth]);
    for (var coarser = 0u; LEVELS && coarser < depth; coarser++) { search_coarser_level(grid.levels[coarser]); }
  }
  end_search(seeker_slot, checks);
}
