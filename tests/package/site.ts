// Serves a folder to a real browser.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { chromium } from 'playwright';
import { PNG } from 'pngjs';
import sirv from 'sirv';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { launchOptions } from '../../scripts/chrome.mjs';

export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2 };

/** Gives `visit`, which opens a path. What its page logs or throws goes to `complaints`. */
export function useSite(folder) {
  let server, browser, answer;
  beforeAll(async () => {
    server = createServer((...call) => answer(...call)).listen(0, '127.0.0.1');
    [browser] = await Promise.all([chromium.launch(launchOptions()), once(server, 'listening')]);
  });
  afterAll(async () => {
    await browser.close();
    server.close();
  });

  return async function visit(
    path,
    { html = '', headers = {}, hasGpu = true, root = folder, ...options } = {},
  ) {
    const files = sirv(root, { dev: true });
    answer = (request, response) =>
      html && request.url === path
        ? response.writeHead(200, { 'Content-Type': 'text/html', ...headers }).end(html)
        : files(request, response);
    const page = await browser.newPage(options);
    onTestFinished(() => page.close());
    page.setDefaultTimeout(120_000);
    const complaints = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => complaints.push(message.text()));
    if (!hasGpu)
      await page.addInitScript(() => {
        delete Navigator.prototype.gpu;
        for (const name of Object.getOwnPropertyNames(window))
          if (name.startsWith('GPU')) delete window[name];
      });
    await page.goto(`http://127.0.0.1:${server.address().port}${path}`);
    return { page, complaints };
  };
}

/** The share of an element's screenshot that is orange, which the tests' discs are. */
export async function orangeShare(locator) {
  const { data } = PNG.sync.read(await locator.screenshot());
  return data.filter((red, k) => k % 4 === 0 && red > 200 && data[k + 2] < 60).length / (data.length / 4);
}
