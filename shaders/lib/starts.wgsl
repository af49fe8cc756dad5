// By rank: where a disc began the step, plus one. Zero once the step is done and checked.
@binding(auto) var<storage, read_write> starts: array<vec2i>;
