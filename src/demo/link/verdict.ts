// What the receiver of a link is told about it.
import { RULES } from '../../index.js';
import type { Position } from '../link/link.js';
import { grouped } from '../ui/format.js';
import type { Topic } from '../ui/notices.js';

const HASH = 'A hash is a fingerprint of the place and speed of every disc.';

/** At the end of its replay. Only a link with today's stamp promises its hash. */
export function verdictOn(position: Position, found: string): [Topic, string] | undefined {
  const { step = 0, hash: expected, rules = RULES } = position;
  if (!expected || rules !== RULES) return undefined;
  const where = `At step ${grouped(step)} it has`;
  return found === expected
    ? ['same', `The same run, bit for bit. ${where} the sender's hash, ${found}. ${HASH}`]
    : [
        'error',
        `This is not the sender's run. ${where} the hash ${found}, but the link expects ${expected}. ${HASH} ` +
          'The link may have been changed on its way.',
      ];
}

export function remarkOn({ step, hash, rules = RULES }: Position): string | undefined {
  if (rules !== RULES)
    return `This run was made with ${rules < RULES ? 'an earlier' : 'a later'} version of jostle2d, so its course may differ.`;
  if (hash && step === undefined)
    return 'The link has a hash but no step, so there is nothing to compare it with.';
}
