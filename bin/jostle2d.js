#!/usr/bin/env node
import { existsSync } from 'node:fs';

// Only a clone has the build script. There the command first catches up with the sources.
const builder = new URL('../scripts/dist.mjs', import.meta.url);
if (existsSync(builder)) (await import(builder)).buildIfChanged();
await import('../dist/cli.js');
