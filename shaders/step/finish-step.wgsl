// Completes a step that has stages after its contacts.
import package::lib::buffers::{control, params, population, stale, tally};
import package::step::schedule::{HITS_FULL, commit_step, finishing};

@compute @workgroup_size(1)
fn main() {
  if (!finishing()) { return; }
  commit_step();
  if (population.has_changed != 0) {
    population.has_changed = 0;
    stale = control.step + 1;
  }

  // Which hits found room depends on timing, so a step with too many loses all of them.
  let kept = atomicLoad(&tally.kept_hits);
  let added = atomicLoad(&tally.hits) - kept;
  let total = kept + select(added, 0, added > params.most_hits);
  atomicAdd(&tally.dropped_hits, kept + added - total);
  atomicStore(&tally.hits, total);
  atomicStore(&tally.kept_hits, total);
  if (total > params.most_hits || total < kept + added) { control.stall = HITS_FULL; }
}
