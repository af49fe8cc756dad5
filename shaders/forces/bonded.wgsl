// Which bonds hold, once the slots have been noted.
import package::lib::{buffers::{motions, params, slots}, structs::Bond};

// The slot of a disc that has gone is another's now, or none's.
fn is_there(index: u32) -> bool { return slots[index] < params.count && motions[slots[index]].index == index; }

fn holds(bond: Bond) -> bool { return bond.is_broken == 0 && is_there(bond.a) && is_there(bond.b); }
