// What the receiver of a link is told about it.
import { RULES } from '../../index.js';
import type { Mark } from '../link/link.js';
import { grouped } from '../ui/format.js';
import type { Topic } from '../ui/notices.js';

const HASH = 'A hash is a fingerprint of the place and speed of every disc.';

export function verdictOn(step: number, expected: string, found: string): [Topic, string] {
  const where = `At step ${grouped(step)} it has`;
  return found === expected
    ? ['same', `The same run, bit for bit. ${where} the sender's hash, ${found}. ${HASH}`]
    : [
        'error',
        `This is not the sender's run. ${where} the hash ${found}, but the link expects ${expected}. ${HASH} ` +
          'The link may have been changed on its way.',
      ];
}

export function remarkOn({ step, hash, rules = RULES }: Mark): string | undefined {
  if (rules !== RULES)
    return `This run was made with ${rules < RULES ? 'an earlier' : 'a later'} version of jostle2d, so its course may differ.`;
  if (hash && step === undefined)
    return 'The link has a hash but no step, so there is nothing to compare it with.';
}
