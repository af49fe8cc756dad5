// `npm test`: gets a Chromium if there is none, builds, and runs vitest with any further arguments.
// Node's tests use a real GPU where there is one, and otherwise the software driver in that Chromium.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { buildIfChanged } from './dist.mjs';
import { findChrome } from './chrome.mjs';

const run = (command, ...args) => spawnSync(command, args, { stdio: 'inherit' }).status ?? 1;
const node = (...args) => run(process.execPath, ...args);

const isRoot = process.getuid?.() === 0;
const isDebian =
  existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
const hasVulkanLoader = () => spawnSync('dpkg', ['-s', 'libvulkan1']).status === 0;

if (isRoot && isDebian && !(findChrome() && hasVulkanLoader())) {
  console.log("Installing Debian's chromium and libvulkan1.");
  process.env.DEBIAN_FRONTEND = 'noninteractive';
  run('apt-get', 'update');
  run('apt-get', 'install', '-y', '--no-install-recommends', 'chromium', 'libvulkan1');
} else if (!findChrome()) {
  console.log("No Chrome found: downloading Playwright's Chromium.");
  node(
    'node_modules/playwright/cli.js',
    'install',
    '--no-shell',
    ...(isRoot ? ['--with-deps'] : []),
    'chromium',
  );
}

const chrome = findChrome();
if (!chrome) {
  console.error('The tests need Chrome or Chromium: install one, or set CHROME_PATH.');
  process.exit(1);
}
process.env.CHROME_PATH = chrome;

buildIfChanged();
const projects = ['--project', 'node', '--project', 'browser', '--tags-filter', '!soak'];
process.exit(node('node_modules/vitest/vitest.mjs', 'run', ...projects, ...process.argv.slice(2)));
