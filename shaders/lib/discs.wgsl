// Bodies and velocities lie in slots, mostly in cell order. `rank` is a disc's place in the order of ids.
struct Body { at: vec2i, radius: i32, rank: u32 }

// By rank, so that sorting need not move them. `last_hit` is a step's stamp, for display only.
struct Traits { mass: i32, last_hit: u32, id: u32, kind: u32 }
