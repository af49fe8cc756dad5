// The stochastic bins that hold too many discs for one invocation.

const CROWD = 48u; // discs, which are over a thousand pairs
const MOST_ORDERED = 512u; // by `scatter`; the step of a fuller cell would stall anyway, as it takes several slices
const MOST_IN_CELL = 65536u; // LIMITS.cellDiscs

struct Crowd { bin: u32, wave: u32 }
struct Crowds { listed: atomic<u32>, finished: atomic<u32>, stall: atomic<u32>, entries: array<Crowd> }
@binding(auto) var<storage, read_write> crowds: Crowds;
