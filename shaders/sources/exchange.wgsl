// One workgroup moves the last discs into the slots of those that have left, and appends the candidates that it admits.
// The twins are `admit` in src/physics/sources/exchange.ts, and DiscStore in src/backends/host/disc-store.ts.
import package::lib::buffers::{candidates, carried, control, motions, offers, params, population, rings, shapes};
import package::lib::{box::sector_of, discs::{DISC_TYPE, ID}, invocation::GROUP, random::mix_bits,
  structs::{Candidate, Offer, Shape}};
import package::sources::{offers::{candidate_at, offer_at}, sizes::{motion_of, radius_after}};
import package::step::schedule::finishing;

const NO_LIMIT = 0xffffffffu;

var<workgroup> moved: atomic<u32>;
var<workgroup> intrusions: array<i32, GROUP>;

fn fill_slot(slot: u32, kept: u32) {
  loop {
    let last = kept + atomicAdd(&moved, 1);
    if (shapes[last].radius == 0) { continue; }
    shapes[slot] = shapes[last];
    motions[slot] = motions[last];
    return;
  }
}

// It is the `order`th of this step. An index that was never used has only zeros in `carried`.
fn append(offer: Offer, candidate: Candidate, radius: i32, kept: u32, order: u32) {
  let id = population.next_id + order;
  let index = population.used + order;
  shapes[kept + order] = Shape(candidate.position, radius, mix_bits(id));
  motions[kept + order] = motion_of(offer, candidate.velocity, radius, index);
  let at = index * params.carried_words;
  carried[at + ID] = id;
  carried[at + DISC_TYPE] = offer.disc_type;
  if (all(params.period == vec2i(0))) { return; }
  carried[at + params.sector_word] = sector_of(candidate.position).x;
  carried[at + params.sector_word + 1] = sector_of(candidate.position).y;
}

@compute @workgroup_size(GROUP)
fn main(@builtin(local_invocation_index) lane: u32) {
  if (!finishing()) { return; }
  let leavers = atomicLoad(&population.leavers);
  let kept = population.count - leavers;
  for (var k = lane; k < leavers; k += GROUP) {
    let slot = atomicLoad(&population.words[rings.candidates + k]);
    if (slot < kept) { fill_slot(slot, kept); }
  }
  storageBarrier();

  var born = 0u;
  for (var source = 0u; source < rings.offers; source++) {
    let offer = offer_at(source);
    let made = select(population.made[offer.source], 0, offer.is_fresh != 0 && offer.limit != NO_LIMIT);
    var owed = select(population.owed[offer.source], 0, offer.is_fresh != 0);
    if (made < offer.limit) { owed = min(owed + offer.due, offer.most_owed); }
    let wanted = min(owed, offer.limit - min(made, offer.limit));
    var admitted = 0u;
    for (var first = 0u; first < offer.count; first += GROUP) {
      let present = min(GROUP, offer.count - first);
      workgroupBarrier();
      if (lane < present) { intrusions[lane] = i32(atomicExchange(&population.words[offer.first + first + lane], 0)); }
      workgroupBarrier();
      // Every lane walks through all candidates, to learn whether its own is admitted and as which disc.
      var order = wanted;
      for (var k = 0u; k < present && admitted < wanted; k++) {
        if (intrusions[k] > 0 && radius_after(made + admitted, offer.first_size, offer.radius) + intrusions[k] > offer.radius.y) { continue; }
        order = select(order, admitted, k == lane);
        admitted++;
      }
      if (order < wanted) {
        let radius = radius_after(made + order, offer.first_size, offer.radius);
        append(offer, candidate_at(offer.first + first + lane), radius, kept, born + order);
      }
    }
    born += admitted;
    storageBarrier();
    if (lane == 0) {
      population.owed[offer.source] = owed - admitted;
      population.made[offer.source] = made + admitted;
    }
  }
  storageBarrier();
  if (lane != 0) { return; }
  params.count = kept + born;
  population.count = kept + born;
  population.used += born;
  population.next_id += born;
  population.has_changed = leavers + born;
  atomicStore(&population.leavers, 0);
}
