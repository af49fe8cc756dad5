// This step's part of the rings of offers and candidates.
import package::lib::{buffers::{candidates, control, offers, script}, structs::{Candidate, Offer}};

fn offer_at(k: u32) -> Offer { return offers[(control.step & (script.steps - 1)) * script.offers + k]; }
fn candidate_at(k: u32) -> Candidate { return candidates[(control.step & (script.steps - 1)) * script.candidates + k]; }
