// The discs that a measurement looks at: all, or those of one type.
import package::lib::{buffers::choice, discs::{column_of, disc_in}};

fn is_chosen(slot: u32) -> bool { return choice.by_type == 0 || column_of(disc_in(slot), choice.word) == choice.value; }
