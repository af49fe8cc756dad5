// Sorts the pairs of each lower index by their higher one, and says how many are written.
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::pairs::buffers::{has_too_many, job, output, pair_starts, state};

const FEW = 32u; // up to here one invocation sorts a run, and beyond it the workgroup does
const UNKNOWN = 0xffffffffu;

var<workgroup> long_runs: array<vec2u, GROUP>;
var<workgroup> long_count: atomic<u32>;
var<workgroup> long_total: u32;

fn higher_at(place: u32) -> u32 { return output.indices[2 * place + 1]; }

fn insertion_sort(first: u32, end: u32) {
  for (var next = first + 1; next < end; next++) {
    let higher = higher_at(next);
    var place = next;
    for (; place > first && higher_at(place - 1) > higher; place--) { output.indices[2 * place + 1] = higher_at(place - 1); }
    output.indices[2 * place + 1] = higher;
  }
}

// Every comparison puts the smaller first, so a run of any length acts as if it were padded with large numbers.
fn bitonic_sort(first: u32, length: u32, lane: u32) {
  for (var size = 2u; size < 2 * length; size *= 2) {
    for (var apart = size / 2; apart > 0; apart /= 2) {
      for (var k = lane; k < length; k += GROUP) {
        let other = k ^ select(apart, size - 1, 2 * apart == size);
        if (other < k || other >= length) { continue; }
        let both = vec2u(higher_at(first + k), higher_at(first + other));
        output.indices[2 * (first + k) + 1] = min(both.x, both.y);
        output.indices[2 * (first + other) + 1] = max(both.x, both.y);
      }
      storageBarrier();
    }
  }
}

// Only whole runs count, since which part of a run fits depends on which invocation came first.
fn finish(index: u32) {
  let total = pair_starts[job.count];
  let is_past_limit = has_too_many() || total > job.most_pairs;
  if (index == 0) {
    output.skipped = atomicLoad(&state.skipped);
    if (is_past_limit || total <= job.capacity) {
      output.count = select(total, 0, is_past_limit);
      output.missing = select(0, UNKNOWN, is_past_limit);
    }
  }
  if (is_past_limit || index >= job.count) { return; }
  let first = pair_starts[index];
  let end = pair_starts[index + 1];
  if (end > job.capacity) {
    if (first <= job.capacity) {
      output.count = first;
      output.missing = total - first;
    }
  } else if (end - first <= FEW) {
    insertion_sort(first, end);
  } else {
    let k = atomicAdd(&long_count, 1);
    long_runs[k] = vec2u(first, end - first);
  }
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation, @builtin(local_invocation_index) lane: u32) {
  finish(number_of(invocation));
  workgroupBarrier();
  if (lane == 0) { long_total = atomicLoad(&long_count); }
  let total = workgroupUniformLoad(&long_total);
  for (var k = 0u; k < total; k++) {
    let run = workgroupUniformLoad(&long_runs[k]);
    bitonic_sort(run.x, run.y, lane);
  }
}
