// Builds the library, its types and the page into dist/, unless that holds a build of these very sources.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const SOURCES = /^(src|shaders|scripts|index\.html|package.*\.json|tsconfig.*\.json|vite\.config\.ts)$/;
/** The hash of the sources. Building the library empties dist/, so a partial build leaves none. */
const STAMP = join(ROOT, 'dist/.sources');

const filesIn = (path) =>
  statSync(join(ROOT, path), { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(join(ROOT, path)).flatMap((name) => filesIn(join(path, name)))
    : [path];

function hashOfSources() {
  const hash = createHash('sha1');
  const files = readdirSync(ROOT)
    .filter((name) => SOURCES.test(name))
    .flatMap(filesIn);
  // An editor's lock file is a link to nothing.
  for (const file of files.filter((file) => existsSync(join(ROOT, file))).sort())
    hash.update(`${file}\0`).update(readFileSync(join(ROOT, file)));
  return hash.digest('hex');
}

/** Prints only to stderr, since stdout may be a command's result. Exits if the build fails. */
export function buildIfChanged() {
  const hash = hashOfSources();
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === hash) return;
  console.error('Building jostle2d from its sources, which takes some seconds.');
  const options = { cwd: ROOT, shell: true, stdio: ['ignore', process.stderr, process.stderr] };
  if (spawnSync('npm run --silent compile', options).status !== 0) {
    console.error('The build failed. If packages are missing, run "npm install" first.');
    process.exit(1);
  }
  writeFileSync(STAMP, hash);
}
