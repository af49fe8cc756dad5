// This step's part of the rings of offers and candidates.
import package::lib::{buffers::{candidates, control, offers, rings}, structs::{Candidate, Offer}};

fn offer_at(k: u32) -> Offer { return offers[(control.step & (rings.steps - 1)) * rings.offers + k]; }
fn candidate_at(k: u32) -> Candidate { return candidates[(control.step & (rings.steps - 1)) * rings.candidates + k]; }
