// One library of scenes for tests, benchmarks and the page.
import { billiards } from './billiards.js';
import { crystal, heatFlow, piston } from './driven.js';
import { couette, effusion, fountain, windTunnel } from './flows.js';
import { galton } from './galton.js';
import { atmosphere, brownian, cooling, gas, mixing, shockTube } from './gases.js';
import { pile, shaker } from './grains.js';
import { condensation, freePiston, osmosis, polymer, reaction, swimmers } from './molecules.js';
import { drum, forceChains, heap, hopper, shearCell, wetHeap } from './sand.js';

export const presets = {
  gas,
  mixing,
  brownian,
  cooling,
  crystal,
  atmosphere,
  pile,
  shaker,
  hopper,
  heap,
  drum,
  'force-chains': forceChains,
  piston,
  'shock-tube': shockTube,
  'heat-flow': heatFlow,
  'wind-tunnel': windTunnel,
  couette,
  effusion,
  fountain,
  galton,
  billiards,
  condensation,
  'wet-heap': wetHeap,
  polymer,
  swimmers,
  osmosis,
  'free-piston': freePiston,
  reaction,
  'shear-cell': shearCell,
};
export type PresetName = keyof typeof presets;
