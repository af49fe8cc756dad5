// A user's project with the built package in it, made without a network.
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const manifest = JSON.parse(fs.readFileSync(join(root, 'package.json'), 'utf8'));

/** Rejects with all that the program printed. */
export const execute = (cwd, program, ...args) =>
  promisify(execFile)(program, args, { cwd, timeout: 200_000 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });

export const node = (cwd, ...args) => execute(cwd, process.execPath, ...args);

export const tool = (path) => join(root, 'node_modules', path);

/** Packs a copy without scripts, since `prepare` would rebuild dist under the other tests. */
async function pack(folder) {
  const copy = join(folder, 'packed');
  for (const name of [...manifest.files, 'LICENSE'].filter((name) => fs.existsSync(join(root, name))))
    fs.cpSync(join(root, name), join(copy, name), { recursive: true });
  fs.writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const { stdout } = await execute(copy, 'npm', 'pack', '--silent');
  return join(copy, stdout.trim());
}

/** Only declared dependencies and `extras` are there, so an import of any other package fails. */
export async function createConsumer(extras = []) {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'jostle2d-consumer-')));
  const tarball = await pack(folder);
  const installed = join(folder, 'node_modules/jostle2d');
  fs.mkdirSync(installed, { recursive: true });
  await execute(installed, 'tar', '-xzf', tarball, '--strip-components=1');
  for (const name of [
    ...Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }),
    ...extras,
  ]) {
    const link = join(folder, 'node_modules', name);
    fs.mkdirSync(dirname(link), { recursive: true });
    fs.symlinkSync(tool(name), link, 'junction');
  }
  const write = (name, text) => fs.writeFileSync(join(folder, name), text);
  write('package.json', '{ "type": "module" }');
  return {
    folder,
    tarball,
    installed,
    write,
    command: join(installed, manifest.bin.jostle2d),
    remove: () => fs.rmSync(folder, { recursive: true }),
  };
}

export const STRICT_TSC = [
  tool('typescript/bin/tsc'),
  '--strict',
  '--skipDefaultLibCheck',
  '--target',
  'es2022',
  '--module',
  'nodenext',
];
