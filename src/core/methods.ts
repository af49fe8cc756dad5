export const METHODS = ['brute', 'grid', 'neighbors', 'stochastic'] as const;
export type Method = (typeof METHODS)[number];

/** "cpu" is the fast path in WebAssembly, and "reference" the plain loops that it is held against. */
export const BACKENDS = ['gpu', 'cpu', 'reference'] as const;
export type BackendName = (typeof BACKENDS)[number];

/** The method that finds the overlapping pairs for another. The stochastic one never looks for them. */
export const exactMethodFor = (method: Method): Method => (method === 'stochastic' ? 'grid' : method);
