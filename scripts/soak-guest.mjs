// The soak inside Deno or Firefox. soak-runtimes.mjs bundles it, defines SOAK_OPTIONS, and reads its lines.
import * as library from '../dist/index.js';
import { soak } from './soak-trials.mjs';

// Firefox's `dump` writes to the browser's stdout.
const send = (message) => (globalThis.dump ?? console.log)(`soak ${JSON.stringify(message)}\n`);

async function main() {
  for await (const outcome of soak(library, SOAK_OPTIONS)) send({ outcome });
}

main().then(
  () => send({ done: true }),
  (error) => send({ error: String(error) }),
);
