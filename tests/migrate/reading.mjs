// All that a run shows of itself, in calls that every release has or lacks whole.

export const sourceOf = (name, bytes) => (name.endsWith('.json') ? JSON.parse(bytes) : new Uint8Array(bytes));
export const methodOf = (name) => (name.includes('stochastic') ? 'stochastic' : 'grid');

const plain = (columns) =>
  Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, Array.from(values)]));

export async function readingOf(simulation) {
  const { settings, events } = simulation;
  // The first releases did not count laps, and took no options here.
  const discs = await (simulation.displacement ? simulation.read({ images: true }) : simulation.read());
  const reading = {
    settings,
    events,
    discs: plain(discs),
    contacts: settings.contact === 'soft' ? plain(await simulation.contacts()) : undefined,
    warnings: (await simulation.measure()).warnings.map(({ code }) => code),
  };
  return JSON.parse(JSON.stringify(reading));
}
