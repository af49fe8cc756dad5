// An epidemic in a gas: the sick infect those whom they hit, and recover after a while.
import { createSimulation } from 'jostle2d/node';

const [HEALTHY, SICK, RECOVERED] = [0, 1, 2];
const DAYS_SICK = 14;
const COUNT = 5000;

const scene = {
  box: { width: 400, height: 400, x: 'periodic', y: 'periodic' },
  fill: [
    { count: COUNT - 5, type: HEALTHY },
    { count: 5, type: SICK },
  ],
};
// The filter runs on the device, so only the hits of the sick come back.
const simulation = await createSimulation(scene, { hits: { types: [SICK] } });

const { id, type } = await simulation.read();
const fellSickOn = new Map([...id].filter((_, k) => type[k] === SICK).map((one) => [one, 0]));

console.log('day healthy sick recovered');
for (let day = 1, recovered = 0; recovered < fellSickOn.size; day++) {
  await simulation.advance(2);
  const { i, j } = await simulation.hits();
  const infected = [...new Set([...i, ...j])].filter((one) => !fellSickOn.has(one));
  for (const one of infected) fellSickOn.set(one, day);
  const cured = [...fellSickOn].filter(([, since]) => since === day - DAYS_SICK).map(([one]) => one);
  recovered += cured.length;
  await simulation.update([
    ...infected.map((id) => ({ id, type: SICK })),
    ...cured.map((id) => ({ id, type: RECOVERED })),
  ]);
  console.log(day, COUNT - fellSickOn.size, fellSickOn.size - recovered, recovered);
}
simulation.destroy();
