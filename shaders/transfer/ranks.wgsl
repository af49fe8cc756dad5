// Where discs have left, an index is no longer a disc's place in the order of ids. That is its rank among those in use.
struct Ranks { in_use: atomic<u32>, before: u32 } // a bit for each of 32 indices, and how many lower ones are in use
var<storage> ranks: array<Ranks>;

fn rank_of(index: u32) -> u32 {
  return ranks[index / 32].before + countOneBits(atomicLoad(&ranks[index / 32].in_use) & ((1u << (index % 32)) - 1));
}
