/** Milliseconds of stepping between turns of the event loop, so that signals and timers are served. */
export const BUSY_MS = 100;

export const yieldToEventLoop = (): Promise<void> => new Promise((resume) => setTimeout(resume));
