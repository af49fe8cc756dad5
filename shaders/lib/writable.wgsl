// The discs, for a stage that changes them.
#include "discs.wgsl"

@binding(auto) var<storage, read_write> bodies: array<Body>;
@binding(auto) var<storage, read_write> velocities: array<vec2i>;
@binding(auto) var<storage, read_write> traits: array<Traits>;
