// One library of scenes for tests, benchmarks and the page.
import { billiards } from './billiards.js';
import { crystal, heatFlow, piston } from './driven.js';
import { couette, effusion, fountain, windTunnel } from './flows.js';
import { galton } from './galton.js';
import { atmosphere, brownian, cooling, gas, mixing, shockTube } from './gases.js';
import { pile, shaker } from './grains.js';
import { drum, forceChains, heap, hopper } from './sand.js';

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
};
export type PresetName = keyof typeof presets;
