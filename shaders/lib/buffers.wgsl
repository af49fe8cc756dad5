// The buffers of a simulation, which src/backends/gpu/world.ts holds under the same names. A stage imports all that it binds.
// The build numbers the bindings, and makes a buffer `read_write` in the stages that write it.
import package::lib::structs::{Bins, Bond, Candidate, Capsule, ChainSort, Choice, Control, Crowds, Grid, Lists, Motion, Mover, Offer,
  Pair, Part, Population, Rings, Shape, Shards, StepParameters, Sums, TICKS, Tick};

var<uniform> params: StepParameters;
var<uniform> ticks: array<Tick, TICKS>; // a ring, by step
var<uniform> control: Control;
var<uniform> part: Part;
var<uniform> grid: Grid;
var<uniform> blocks: Grid; // takes the place of `grid` in the sort that only tidies memory
var<uniform> lists: Lists;
var<uniform> bins: Bins;
var<uniform> rings: Rings;
var<uniform> choice: Choice;
var<uniform> stale: u32; // the number of the latest step that found the neighbour list stale

// The discs.
var<storage> shapes: array<Shape>; // by slot
var<storage> motions: array<Motion>; // by slot
var<storage> carried: array<u32>; // by index: the words of each disc that no sort moves
var<storage> tally: Sums; // see tally.wgsl

// The counting sort.
var<storage> places: array<u32>; // by slot: how many discs came to its bin before it, and later its new slot
var<storage> aside: array<vec4u>; // by slot: its Shape on the way to that, and later its Motion
var<storage> bin_counts: array<atomic<u32>>; // 0 between sorts
var<storage> tile_totals: array<u32>;
var<storage> bin_starts: array<u32>; // the first slot of each bin; then the members of members.wgsl
var<storage> priorities: array<u32>; // of each stochastic bin's discs, in any order
var<storage> crowds: Crowds;

// The grid method's lists: see bin_lists.wgsl.
var<storage> bin_heads: array<atomic<u32>>;
var<storage> links: array<u32>; // by slot

// Contacts and neighbours.
var<storage> shards: Shards; // of the contacts, or of the neighbours in the stages that build their list
var<storage> pairs: array<Pair>;
var<storage> heads: array<atomic<u32>>; // by slot: the newest end in the disc's chain; NONE between steps
var<storage> chain_sorts: array<ChainSort>;
var<storage> neighbor_shards: Shards;
var<storage> neighbors: array<vec2u>; // two slots each
var<storage> anchors: array<vec2i>; // by slot: where the disc stood when the neighbour list was built
var<storage> springs: array<atomic<u32>>; // by index: see springs.wgsl

// Forces at a distance.
var<storage> tables: array<i32>;
var<storage> bonds: array<Bond>;
var<storage> slots: array<u32>; // by index: the slot that the disc had when it was last seen
var<storage> carried_sums: array<atomic<u32>>; // `carried`, in the stages that add to its forces

// Obstacles. Capsule c is the first of cell c, and `next` leads to its others, or is 0 at the last.
// A negative radius marks a cell with none.
var<storage> capsules: array<Capsule>;
var<storage> starts: array<vec2i>; // by index: where the disc began the step, plus one; 0 once it is checked
var<storage> movers: array<Mover>;

// Open systems.
var<storage> population: Population;
var<storage> offers: array<Offer>;
var<storage> candidates: array<Candidate>;
