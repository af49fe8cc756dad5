// Tells apart the dispatches of a stage that runs several times: `index` is its wave, or where its slice starts.
struct Part { index: u32, remaining: u32, resumes: u32 }
@binding(auto) var<uniform> part: Part;
