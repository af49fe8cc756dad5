// A disc on its way through the counting sort: its bin, and how many came there before it.
struct Arrival { velocity: vec2i, bin: u32, order: u32 }
