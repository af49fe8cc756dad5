// Sweeps the packing of a gas, and prints its compressibility Z = PA / NT beside theory.
// Run it with: node examples/equation-of-state.js
import { createSimulation, presets, theory } from 'jostle2d/node';

console.log('packing  measured  theory');
for (const packing of [0.1, 0.2, 0.3, 0.4, 0.5]) {
  const simulation = await createSimulation(presets.gas({ count: 1000, packing, dt: 0.01 }));
  await simulation.step(500); // the discs forget how they were placed
  await simulation.resetAverages();
  await simulation.step(2500);
  const { compressibility } = await simulation.measure();
  simulation.destroy();

  const row = [packing, compressibility, theory.compressibility(packing)];
  console.log(row.map((value) => value.toFixed(3)).join('    '));
}
