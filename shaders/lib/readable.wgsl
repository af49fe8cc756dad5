// The discs, for a stage that leaves them as they are.
#include "discs.wgsl"

@binding(auto) var<storage, read> bodies: array<Body>;
@binding(auto) var<storage, read> velocities: array<vec2i>;
@binding(auto) var<storage, read> traits: array<Traits>;
