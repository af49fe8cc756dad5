// `npm run soak -- [--minutes N] [--seed N] [--adapter NAME] [--runtime node|deno|firefox]`:
// random scenes, the three back ends against each other.
import { parseArgs } from 'node:util';
import * as library from '../dist/node.js';
import { RUNTIMES, soakIn } from './soak-runtimes.mjs';
import { soak, trialOf } from './soak-trials.mjs';
import { runSweeps } from './sweeps.mjs';

const text = { type: 'string' };
const { values } = parseArgs({ options: { minutes: text, seed: text, adapter: text, runtime: text } });
const { adapter, runtime = 'node' } = values;
const minutes = Number(values.minutes ?? 1);
const firstSeed = Number(values.seed ?? Date.now() % 1e9);
const inNode = runtime === 'node';
if (!(minutes >= 0) || !Number.isInteger(firstSeed) || !(inNode || Object.hasOwn(RUNTIMES, runtime))) {
  console.error(
    '--minutes takes a number of at least 0, --seed a whole number, and --runtime node, deno or firefox.',
  );
  process.exit(2);
}

/** Another runtime must also agree with Node, whose JavaScript engine may differ from its own. */
async function faultAgainstNode({ seed, method, hash }) {
  const [scene, steps] = trialOf(seed);
  const simulation = await library.createSimulation(scene, { method, backend: 'cpu' });
  await simulation.step(steps);
  return (await simulation.measure()).hash === hash ? undefined : `${method} differs from Node's CPU`;
}

const options = { firstSeed, minutes, adapter };
let [scenes, failed] = [0, 0];
for await (const outcome of inNode ? soak(library, options) : soakIn(runtime, options)) {
  if (outcome.adapter) {
    console.log(`In ${runtime}, on ${outcome.adapter}, from seed ${firstSeed}.`);
    continue;
  }
  scenes++;
  const fault = outcome.fault ?? (inNode ? undefined : await faultAgainstNode(outcome));
  if (!fault) continue;
  failed++;
  const repeat = `npm run soak -- --runtime ${runtime} --seed ${outcome.seed} --minutes 0`;
  console.log(`Seed ${outcome.seed}: ${fault}\n  Repeat it: ${repeat}`);
}
console.log(`${scenes} scenes, ${failed} with a difference or an error.`);
// They take about a quarter of an hour, so a short soak leaves them out.
if (minutes >= 10 && inNode) failed += await runSweeps();
process.exitCode = failed > 0 ? 1 : 0;
