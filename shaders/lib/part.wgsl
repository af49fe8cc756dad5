// Tells apart the dispatches of a stage that runs several times in a step.
struct Part { index: u32, remaining: u32, resumes: u32 }
@binding(auto) var<uniform> part: Part;
