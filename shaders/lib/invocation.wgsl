const GROUP = 128u; // the most that compatibility mode allows

// Large dispatches have two dimensions, since one holds only 65,535 workgroups.
struct Invocation {
  @builtin(global_invocation_id) id: vec3u,
  @builtin(num_workgroups) workgroups: vec3u,
}
// Counts from 0 through the whole dispatch.
fn number_of(invocation: Invocation) -> u32 { return invocation.id.y * invocation.workgroups.x * GROUP + invocation.id.x; }
