// For every stage of a step but its last.
#include "schedule.wgsl"

@binding(auto) var<uniform> control: Control;
