// The twin of src/physics/soft/springs.ts. Pairs claim their entries in parallel, so which one a contact gets differs from run to run.
import package::lib::{buffers::springs, discs::Disc};

const SPRING_WORDS = 32u;
const ALL_ENTRIES = 127u;

// Among a disc's words, the first of which holds its marks.
const PARTNERS = 1u;
const STRETCHES = 8u;
const KICKS = 29u;

// Among the marks.
const SURFACES = 8u;
const HIT = 0x8000u; // a pair has begun to touch in this step
const RENEWED = 16u;
const FULL = 0x800000u;

const NO_ENTRY = 32u;

// `stretch` is the shear, the roll and the press. `at` is where they are kept, or 0 if there is no room.
struct Spring { stretch: vec3i, at: u32, is_new: bool }

fn marks_of(disc: Disc) -> u32 { return atomicLoad(&springs[SPRING_WORDS * disc.index]); }
fn held_pairs(marks: u32) -> u32 { return (marks ^ (marks >> SURFACES)) & ALL_ENTRIES; }
fn partner_in(disc: Disc, entry: u32) -> u32 { return atomicLoad(&springs[SPRING_WORDS * disc.index + PARTNERS + entry]); }

// The springs in `held`, or new ones in a free entry.
fn take_spring(disc: Disc, held: u32, partner: u32, is_surface: bool) -> Spring {
  let first = SPRING_WORDS * disc.index;
  let mark = (1u | (u32(is_surface) << SURFACES)) << RENEWED;
  if (held != NO_ENTRY) {
    atomicOr(&springs[first], mark << held);
    if (is_surface) { atomicStore(&springs[first + PARTNERS + held], partner); }
    let at = first + STRETCHES + 3 * held;
    return Spring(bitcast<vec3i>(vec3u(atomicLoad(&springs[at]), atomicLoad(&springs[at + 1]), atomicLoad(&springs[at + 2]))), at, false);
  }
  for (var bits = ALL_ENTRIES & ~marks_of(disc); bits != 0; bits &= bits - 1) {
    let entry = firstTrailingBit(bits);
    let bit = 1u << (RENEWED + entry);
    if ((atomicOr(&springs[first], bit) & bit) != 0) { continue; }
    if (is_surface) { atomicOr(&springs[first], mark << entry); }
    atomicStore(&springs[first + PARTNERS + entry], partner);
    return Spring(vec3i(0), first + STRETCHES + 3 * entry, true);
  }
  atomicOr(&springs[first], FULL);
  return Spring(vec3i(0), 0, true);
}

fn find_pair(disc: Disc, partner: u32) -> u32 {
  for (var bits = held_pairs(marks_of(disc)); bits != 0; bits &= bits - 1) {
    if (partner_in(disc, firstTrailingBit(bits)) == partner) { return firstTrailingBit(bits); }
  }
  return NO_ENTRY;
}

fn surface_key(normal: vec2i, rank: u32) -> u32 {
  let coarse = bitcast<vec2u>(normal >> vec2u(12)) & vec2u(0xfff);
  return (coarse.x << 20) | (coarse.y << 8) | rank;
}

fn normal_in(key: u32) -> vec2i { return bitcast<vec2i>(vec2u(key, key << 12)) >> vec2u(20); }

fn likeness(key: u32, other: u32) -> i32 {
  let was = normal_in(other);
  return dot(was, 16 * normal_in(key) - 15 * was);
}

fn find_surface(disc: Disc, key: u32) -> u32 {
  let marks = marks_of(disc);
  var found = NO_ENTRY;
  var best = 0;
  for (var bits = (marks >> SURFACES) & ~(marks >> RENEWED) & ALL_ENTRIES; bits != 0; bits &= bits - 1) {
    let other = partner_in(disc, firstTrailingBit(bits));
    let alike = likeness(key, other);
    let score = 256 * (alike >> 2) + 256 - i32(other & 255);
    if (alike < 0 || score <= best) { continue; }
    best = score;
    found = firstTrailingBit(bits);
  }
  return found;
}

fn keep(spring: Spring, stretch: vec3i) {
  if (spring.at == 0) { return; }
  for (var k = 0u; k < 3; k++) {
    if (spring.is_new || stretch[k] != spring.stretch[k]) { atomicStore(&springs[spring.at + k], bitcast<u32>(stretch[k])); }
  }
}

fn mark_hit(disc: Disc) { atomicOr(&springs[SPRING_WORDS * disc.index], HIT); }
fn is_hit(disc: Disc) -> bool { return (marks_of(disc) & HIT) != 0; }

fn renew_springs(disc: Disc) -> bool {
  let marks = marks_of(disc);
  atomicStore(&springs[SPRING_WORDS * disc.index], select(marks >> RENEWED, 0, (marks & FULL) != 0));
  return (marks & FULL) != 0;
}

fn pairs_held(disc: Disc) -> u32 { return countOneBits(held_pairs(marks_of(disc))); }

// A kick is a change of velocity and of spin.
fn add_kick(disc: Disc, kick: vec3i) {
  for (var k = 0u; k < 3; k++) { atomicAdd(&springs[SPRING_WORDS * disc.index + KICKS + k], bitcast<u32>(kick[k])); }
}

fn take_kicks(disc: Disc) -> vec3u {
  let at = SPRING_WORDS * disc.index + KICKS;
  return vec3u(atomicExchange(&springs[at], 0), atomicExchange(&springs[at + 1], 0), atomicExchange(&springs[at + 2], 0));
}
