// Each experiment has a `quick` size for the tests and a `full` one for docs/validation.md.
// `run(simulate, size)` returns its `rows`, and may return a `plot` and a `table` of its own.
import { bonds, langevin } from './chains.mjs';
import { chemistry } from './chemistry.mjs';
import { enskog, pressure, samplingRate, wallPressure } from './collisions.mjs';
import { containment, pile } from './contacts.mjs';
import { crystal, defaultStep, gasEnergy, gasStep } from './default-step.mjs';
import { equipartition, maxwell, wallTemperature } from './equilibrium.mjs';
import { errorBars } from './errors.mjs';
import { haff, piston } from './heating.mjs';
import { atmosphereEnergy, barometric, bounce } from './gravity.mjs';
import { finiteStep } from './finite-step.mjs';
import { couette, drag, effusion, inflow, paddle } from './flows.mjs';
import { freud } from './freud.mjs';
import { galperin } from './galperin.mjs';
import { beverloo, grainMechanics, heap, janssen, obliqueHit, siloDrain } from './grains.mjs';
import { liquid, liquidEnergy, liquidInLammps } from './liquids.mjs';
import { shockTube } from './shock-tube.mjs';
import { conductivity, diffusion, selfDiffusion, viscosity } from './transport.mjs';
import { cohesion, shearCell, shearInLammps } from './wet-grains.mjs';

export const experiments = {
  'default-step': defaultStep,
  'gas-step': gasStep,
  'gas-energy': gasEnergy,
  crystal,
  diffusion,
  'self-diffusion': selfDiffusion,
  conductivity,
  freud,
  viscosity,
  pressure,
  'wall-pressure': wallPressure,
  enskog,
  'error-bars': errorBars,
  'sampling-rate': samplingRate,
  maxwell,
  equipartition,
  'wall-temperature': wallTemperature,
  haff,
  barometric,
  piston,
  'shock-tube': shockTube,
  inflow,
  drag,
  effusion,
  couette,
  paddle,
  galperin,
  bounce,
  'atmosphere-energy': atmosphereEnergy,
  pile,
  containment,
  'grain-mechanics': grainMechanics,
  'oblique-hit': obliqueHit,
  silo: siloDrain,
  beverloo,
  janssen,
  heap,
  liquid,
  'liquid-lammps': liquidInLammps,
  'liquid-energy': liquidEnergy,
  bonds,
  langevin,
  cohesion,
  'shear-cell': shearCell,
  'shear-lammps': shearInLammps,
  chemistry,
  'finite-step': finiteStep,
};
