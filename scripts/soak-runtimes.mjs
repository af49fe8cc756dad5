// Runs the soak in Deno or Firefox. Their WebGPU is wgpu, which shares no shader compiler with Node's and Chrome's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'vite';

const FIREFOX_PREFERENCES = {
  'dom.webgpu.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
  'browser.dom.window.dump.enabled': true,
  'dom.max_script_run_time': 0,
  // The page is a file, and a new profile would otherwise call home.
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.connectivity-service.enabled': false,
  'network.captive-portal-service.enabled': false,
};

/** By the program's name: prepares the folder that holds guest.js, and returns the arguments. */
export const RUNTIMES = {
  deno: (folder) => [
    'run',
    '--no-config',
    '--unstable-webgpu',
    '--allow-sys=systemMemoryInfo',
    join(folder, 'guest.js'),
  ],
  firefox(folder) {
    const lines = Object.entries(FIREFOX_PREFERENCES).map(
      ([name, value]) => `user_pref("${name}", ${value});\n`,
    );
    writeFileSync(join(folder, 'user.js'), lines.join(''));
    writeFileSync(join(folder, 'soak.html'), '<meta charset="utf-8"><script src="guest.js"></script>');
    return ['--headless', '--no-remote', '--profile', folder, pathToFileURL(join(folder, 'soak.html')).href];
  },
};

const bundleGuest = (outDir, options) =>
  build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    define: { SOAK_OPTIONS: JSON.stringify(options) },
    build: {
      outDir,
      minify: false,
      lib: {
        entry: fileURLToPath(new URL('soak-guest.mjs', import.meta.url)),
        formats: ['iife'],
        name: 'guest',
        fileName: () => 'guest.js',
      },
    },
  });

/** Yields what `soak` yields in that runtime, which must be on the PATH. */
export async function* soakIn(runtime, options) {
  const folder = mkdtempSync(join(tmpdir(), 'jostle2d-soak-'));
  let child, ended;
  try {
    await bundleGuest(folder, options);
    const env = { ...process.env, DENO_NO_UPDATE_CHECK: '1' };
    child = spawn(runtime, RUNTIMES[runtime](folder), { env, stdio: ['ignore', 'pipe', 'inherit'] });
    await once(child, 'spawn');
    ended = once(child, 'exit');
    for await (const line of createInterface(child.stdout)) {
      if (!line.startsWith('soak ')) continue;
      const { outcome, done, error } = JSON.parse(line.slice('soak '.length));
      if (error) throw new Error(`In ${runtime}: ${error}`);
      if (done) return;
      yield outcome;
    }
    throw new Error(`${runtime} ended before the soak did.`);
  } finally {
    if (ended) child.kill();
    await ended;
    rmSync(folder, { recursive: true, maxRetries: 5 });
  }
}
