// Where a write to a name really lands.
import { lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** Linux gives up on a chain of links at this length. */
const MOST_LINKS = 40;

const OPEN_DESCRIPTOR = /^\/(?:dev|proc\/\d+)\/fd\/(\d+)$/;

/** Follows links, also to a file that is yet to be made, since a link must stay a link. */
export function destinationOf(path: string): string {
  try {
    for (let links = 0; links < MOST_LINKS && !path.endsWith('/'); links++) {
      path = join(realpathSync.native(dirname(path)), basename(path));
      if (OPEN_DESCRIPTOR.test(path) || !lstatSync(path).isSymbolicLink()) break;
      path = resolve(dirname(path), readlinkSync(path));
    }
  } catch {
    // The chain ends at a name that does not exist. If that cannot be made, the write says why.
  }
  return path;
}

/** The descriptor that a name such as /dev/stdout or /dev/fd/3 stands for. */
export function descriptorOf(path: string): number | undefined {
  const match = OPEN_DESCRIPTOR.exec(destinationOf(path));
  return match ? Number(match[1]) : undefined;
}

/** Whether the name is a pipe, a device or an open descriptor, which is written directly and never replaced. */
export const isStream = (path: string): boolean =>
  descriptorOf(path) !== undefined || statSync(path, { throwIfNoEntry: false })?.isFile() === false;
