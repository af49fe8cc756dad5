// The twin of src/physics/soft/springs.ts. Pairs claim their entries in parallel, so which one a contact gets differs from run to run.
import package::lib::{buffers::springs, discs::Disc};

const SPRING_WORDS = 32u;
const ENTRIES = 9u;
const ALL_ENTRIES = 511u;
const FULL = 32768u;

// Among a disc's words.
const HELD = 0u;
const RENEWED = 1u;
const PARTNERS = 2u;
const STRETCHES = 11u;
const KICKS = 29u;

// `stretch` is the shear and the roll. `at` is where they are kept, or 0 if there is no room.
struct Spring { stretch: vec2i, at: u32, is_new: bool }

fn recall(disc: Disc, partner: u32, is_surface: bool) -> Spring {
  let first = SPRING_WORDS * disc.index;
  let held = atomicLoad(&springs[first + HELD]);
  let mark = select(1u, 0x10001u, is_surface);
  for (var bits = select(held ^ (held >> 16), held >> 16, is_surface) & ALL_ENTRIES; bits != 0; bits &= bits - 1) {
    let entry = firstTrailingBit(bits);
    if (atomicLoad(&springs[first + PARTNERS + entry]) != partner) { continue; }
    atomicOr(&springs[first + RENEWED], mark << entry);
    let at = first + STRETCHES + 2 * entry;
    return Spring(bitcast<vec2i>(vec2u(atomicLoad(&springs[at]), atomicLoad(&springs[at + 1]))), at, false);
  }
  for (var bits = ALL_ENTRIES & ~held; bits != 0; bits &= bits - 1) {
    let entry = firstTrailingBit(bits);
    if ((atomicOr(&springs[first + RENEWED], 1u << entry) & (1u << entry)) != 0) { continue; }
    if (is_surface) { atomicOr(&springs[first + RENEWED], mark << entry); }
    atomicStore(&springs[first + PARTNERS + entry], partner);
    return Spring(vec2i(0), first + STRETCHES + 2 * entry, true);
  }
  atomicOr(&springs[first + RENEWED], FULL);
  return Spring(vec2i(0), 0, true);
}

fn keep(spring: Spring, stretch: vec2i) {
  if (spring.at == 0) { return; }
  if (spring.is_new || stretch.x != spring.stretch.x) { atomicStore(&springs[spring.at], bitcast<u32>(stretch.x)); }
  if (spring.is_new || stretch.y != spring.stretch.y) { atomicStore(&springs[spring.at + 1], bitcast<u32>(stretch.y)); }
}

fn renew_springs(disc: Disc) -> bool {
  let renewed = atomicExchange(&springs[SPRING_WORDS * disc.index + RENEWED], 0);
  atomicStore(&springs[SPRING_WORDS * disc.index + HELD], select(renewed, 0, (renewed & FULL) != 0));
  return (renewed & FULL) != 0;
}

fn pairs_held(disc: Disc) -> u32 {
  let held = atomicLoad(&springs[SPRING_WORDS * disc.index + HELD]);
  return countOneBits((held ^ (held >> 16)) & ALL_ENTRIES);
}

// A kick is a change of velocity and of spin.
fn add_kick(disc: Disc, kick: vec3i) {
  for (var k = 0u; k < 3; k++) { atomicAdd(&springs[SPRING_WORDS * disc.index + KICKS + k], bitcast<u32>(kick[k])); }
}

fn take_kicks(disc: Disc) -> vec3u {
  let at = SPRING_WORDS * disc.index + KICKS;
  return vec3u(atomicExchange(&springs[at], 0), atomicExchange(&springs[at + 1], 0), atomicExchange(&springs[at + 2], 0));
}
