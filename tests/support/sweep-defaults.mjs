// Holds an ordinary scene at its defaults against the same at a tenth of the step.
import { inTurn, mean, simulateOn, sum, times } from '../../validation/lab.mjs';
import { ordinaryScene } from './ordinary-scenes.mjs';

const FRAMES = 8;
const [ALLOWED, STANDARD_ERRORS] = [0.02, 4];
/** Of the kinetic energy. Soft contacts with surfaces hold some in their springs, on top. */
const ENERGY_KEPT = 0.02;
/** Few seeds tell their own scatter poorly. So a scene that seems to fail gets more, by which it is judged. */
const SEEDS = [3, 16];
/** They tell a fact about the scene. */
const FACTS = ['wall-stopped', 'source-behind', 'idle-slide', 'dense-gas'];

const simulate = simulateOn('cpu');

const nearest = (d, size, boundary) => (boundary === 'periodic' ? d - size * Math.round(d / size) : d);

/** What the springs between soft discs hold, which is several per cent in a column that lands. */
async function inSpringsOf(simulation, { id, x, y, radius }) {
  const { contact, box } = simulation.settings;
  if (contact !== 'soft') return 0;
  const { i, j, normal } = await simulation.contacts();
  const energies = normal.map((force, k) => {
    const [a, b] = [id.indexOf(i[k]), id.indexOf(j[k])];
    const distance = Math.hypot(
      nearest(x[a] - x[b], box.width, box.x),
      nearest(y[a] - y[b], box.height, box.y),
    );
    return (force * (radius[a] + radius[b] - distance)) / 2;
  });
  return sum(energies);
}

function potentialOf({ gravity, forces, box }, x, y) {
  const inFields = forces.map(({ at, radius, strength }) => {
    const distance = Math.hypot(nearest(x - at[0], box.width, box.x), nearest(y - at[1], box.height, box.y));
    return (strength * Math.max(0, radius - distance) ** 2) / 2 / radius;
  });
  return sum(inFields) - gravity[1] * y;
}

async function look(simulation) {
  const [discs, { kineticEnergy }, { settings }] = [
    await simulation.read(),
    await simulation.measure(),
    simulation,
  ];
  const { x, y, mass } = discs;
  const potential = sum(mass.map((m, i) => m * potentialOf(settings, x[i], y[i])));
  return {
    kineticEnergy,
    total: kineticEnergy + potential + (await inSpringsOf(simulation, discs)),
    height: mean(y) || 0,
    count: y.length,
    contactTime: settings.contactTime,
  };
}

/** With the `pace` of an earlier run, each frame takes ten times its steps, with springs as stiff as they were. */
function film(scene, duration, pace) {
  const frame = duration / FRAMES;
  const stepOf = (k) => ({
    dt: frame / (10 * pace[k].steps),
    ...(pace[k].contactTime && { contactTime: pace[k].contactTime }),
  });
  const run = async (simulation) => {
    const first = await look(simulation);
    const frames = await inTurn(times(FRAMES, Number), async (k) => {
      if (pace) await simulation.set(stepOf(k));
      return { steps: await simulation.advance(frame), ...(await look(simulation)) };
    });
    const { area, wallPressure, collisionRate, compressibility, warnings } = await simulation.measure();
    const over = (key) => mean(frames.map((one) => one[key]));
    const values = {
      ...{ energy: over('kineticEnergy'), height: over('height'), count: over('count'), collisionRate },
      area,
      pressure: scene.box.y === 'wall' ? mean(Object.values(wallPressure)) : compressibility,
    };
    const lateGain = mean(frames.slice(FRAMES / 2).map(({ total }) => total - first.total));
    return { frames, values, gain: lateGain / values.energy, codes: warnings.map(({ code }) => code) };
  };
  return simulate(pace ? { ...scene, ...stepOf(0) } : scene, run, scene.method ?? null);
}

const errorOf = (values) =>
  Math.sqrt(mean(values.map((value) => (value - mean(values)) ** 2)) / (values.length - 1));

function faultsIn(pairs, { scene, keepsEnergy, areCounted }) {
  const faults = [...new Set(pairs.flatMap(([usual]) => usual.codes))].filter(
    (code) => !FACTS.includes(code),
  );
  // Once a wall has jammed hard discs, their rate and pressure grow without end as the step shrinks. Its place does not.
  const isJammed = pairs.flat().some(({ codes }) => codes.includes('wall-stopped'));
  const leftOut = isJammed ? ['collisionRate', 'pressure'] : areCounted ? [] : ['collisionRate'];
  for (const key of Object.keys(pairs[0][0].values).filter((key) => !leftOut.includes(key))) {
    // Both runs of a seed start alike, so their difference scatters less than either.
    const differences = pairs.map(([usual, fine]) => usual.values[key] - fine.values[key]);
    const right = mean(pairs.map(([, fine]) => fine.values[key]));
    if (!(Math.abs(mean(differences)) <= ALLOWED * Math.abs(right) + STANDARD_ERRORS * errorOf(differences)))
      faults.push(`${key} is ${right + mean(differences)}, and ${right} at a tenth of the step`);
  }
  const gains = pairs.map(([{ gain }]) => gain);
  const inSprings = scene.contact === 'soft' ? STANDARD_ERRORS * errorOf(gains) : 0;
  if (keepsEnergy && !(Math.abs(mean(gains)) <= ENERGY_KEPT + inSprings))
    faults.push(`the energy has changed by ${mean(gains)} of the kinetic`);
  return faults;
}

/** What is wrong with the scene of this number. A scene that is refused throws. */
export async function faultsOfScene(number) {
  const ordinary = ordinaryScene(number);
  const pairs = [];
  let faults;
  for (const seeds of SEEDS) {
    while (pairs.length < seeds) {
      const scene = { ...ordinary.scene, seed: pairs.length + 1 };
      const usual = await film(scene, ordinary.duration);
      pairs.push([usual, await film(scene, ordinary.duration, usual.frames)]);
    }
    faults = faultsIn(pairs, ordinary);
    if (faults.length === 0) break;
  }
  return faults;
}
