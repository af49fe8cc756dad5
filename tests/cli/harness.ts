// Runs the command in this process, or as users do, with a scratch folder for each test.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { afterEach, beforeEach, expect, onTestFinished } from 'vitest';
import { runProgram } from '../../src/cli/program.js';

export const BUILT_COMMAND = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** A small, quick run, for tests that are about something else. */
export const SMALL = 'gas --count 100 --backend cpu';

export function useScratchFolder() {
  const home = process.cwd();
  let folder;
  beforeEach(() => process.chdir((folder = fs.mkdtempSync(join(tmpdir(), 'jostle2d-cli-')))));
  afterEach(() => {
    process.chdir(home);
    fs.rmSync(folder, { recursive: true });
  });
}

const argumentsOf = (line) => (Array.isArray(line) ? line : line.split(' ').filter(Boolean));

/** `host.emit('SIGINT')` is its Ctrl-C. */
export function start(line, { stdin = '', isTTY = false } = {}) {
  const text = { stdout: '', stderr: '' };
  const collector = (name) =>
    new Writable({
      write(chunk, _, done) {
        text[name] += chunk;
        done();
      },
    });
  const host = Object.assign(new EventEmitter(), {
    stdin: Readable.from([Buffer.from(stdin)]),
    stdout: collector('stdout'),
    stderr: Object.assign(collector('stderr'), { isTTY }),
  });
  return { host, text, ended: runProgram(argumentsOf(line), host).then((code) => ({ code, ...text })) };
}

export const jostle = (line, options?) => start(line, options).ended;

export async function succeed(line, options?) {
  const result = await jostle(line, options);
  expect(result.code, result.stderr).toBe(0);
  return result;
}

export const json = async (line, options?) => JSON.parse((await succeed(`${line} --json`, options)).stdout);

export const sceneOf = async (line) => JSON.parse((await succeed(`scene ${line}`)).stdout);

/** Exit 2, with one line that says `words`, and no result. */
export async function expectRefusal(line, words) {
  const { code, stdout, stderr } = await jostle(line);
  expect(stderr.split('\n').filter((text) => text.startsWith('error: '))).toEqual([
    expect.stringContaining(words),
  ]);
  expect(stderr).toMatch(/error: .*\n$/);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
}

/** The built command in a process of its own. `shell` is a line in which "$@" stands for it. */
export function launch(line, { shell = 'exec "$@"', nodeFlags = [] } = {}) {
  const child = spawn('sh', [
    '-c',
    shell,
    'sh',
    process.execPath,
    ...nodeFlags,
    BUILT_COMMAND,
    ...argumentsOf(line),
  ]);
  onTestFinished(() => void child.kill('SIGKILL'));
  const text = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (chunk) => (text[name] += chunk));
  return { child, text, ended: once(child, 'close').then(([code]) => ({ code, ...text })) };
}

export const until = (condition) => expect.poll(condition, { timeout: 200_000, interval: 5 }).toBeTruthy();

export const files = () => fs.readdirSync('.').sort();
export const read = (name) => fs.readFileSync(name, 'utf8');
export const write = (name, content) =>
  fs.writeFileSync(name, typeof content === 'string' ? content : JSON.stringify(content));

/** A CSV of numbers, as one object for each row. */
export function rowsOf(name) {
  const [header, ...rows] = read(name)
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((row) => Object.fromEntries(header.map((column, k) => [column, Number(row[k])])));
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const stepsIn = (name) => [...new Set(rowsOf(name).map(({ step }) => step))];
