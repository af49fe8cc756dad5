#!/usr/bin/env node
import { closeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { runProgram } from './program.js';
import { needsRelaunch, relaunch } from './relaunch.js';

const terminals = [0, 1, 2].filter(isatty);
process.exitCode = await (needsRelaunch() ? relaunch() : runProgram(process.argv.slice(2), process));
// On its way out Node resets each open terminal, and aborts if the user has closed that meanwhile.
for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
