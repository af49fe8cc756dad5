import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { refusal, systemReason } from '../errors.js';
import { flag, whole } from '../flags.js';
import { Interrupt } from '../interrupt.js';
import type { Subcommand } from './subcommand.js';

/** A fixed port keeps copied links working from one day to the next. */
const USUAL_PORT = 5820;

/** The build puts the page beside the command. */
const PAGE_FOLDER = join(dirname(fileURLToPath(import.meta.url)), 'demo');

/** Threads need shared memory, which only an isolated page gets. */
function isolate(response: ServerResponse): void {
  response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
  response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
}

/** Listens on the first of the ports that is free. */
export async function servePage(folder: string, [port, ...others]: number[]): Promise<Server> {
  // sirv lists the folder once and serves only from that list, so no address reaches another file.
  const server = createServer(sirv(folder, { etag: true, setHeaders: isolate }));
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return server;
  } catch (error) {
    if (others.length > 0) return servePage(folder, others);
    throw refusal(`Cannot listen on port ${port}: ${systemReason(error)}.`);
  }
}

export const demoCommand: Subcommand<{ port?: number }> = {
  name: 'demo',
  summary: 'serve the page on localhost',
  flags: () => [
    flag('--port <n>', `0 takes any free one (default: ${USUAL_PORT}, if it is free)`, whole(0, 65_535)),
  ],

  async action({ port }, terminal) {
    if (!existsSync(join(PAGE_FOLDER, 'index.html')))
      throw new Error('The page is not built: run "npm run build".');
    const server = await servePage(PAGE_FOLDER, port === undefined ? [USUAL_PORT, 0] : [port]);
    const stopped = once(new Interrupt(terminal.host).hold().signal, 'abort');
    try {
      await terminal.printLines([`http://localhost:${(server.address() as AddressInfo).port}/`]);
      terminal.note('Open this address in a browser. Ctrl-C stops the server.');
      await stopped;
    } finally {
      server.close();
      server.closeAllConnections();
    }
  },
};
