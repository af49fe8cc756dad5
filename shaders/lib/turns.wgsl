// A search that may record very many pairs takes several dispatches. Its workgroups take turns, so that a heap of
// discs is spread over all of them.
import package::lib::{buffers::part, invocation::{GROUP, Invocation, number_of}};

fn group_in_turn(group: u32) -> u32 { return group * part.turns + part.turn; }

fn number_in_turn(invocation: Invocation) -> u32 {
  let number = number_of(invocation);
  return group_in_turn(number / GROUP) * GROUP + number % GROUP;
}
