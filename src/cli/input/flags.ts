// The flags of every command that takes INPUT.
import type { Option } from 'commander';
import { LIMITS, type Boundary, type PresetOptions, type Vector } from '../../node.js';
import { refusal } from '../errors.js';
import {
  adapterFlag,
  anyNumber,
  flag,
  fraction,
  notNegative,
  oneOf,
  pairOf,
  positive,
  repeated,
  share,
  stepLength,
  whole,
} from '../flags.js';

export interface InputFlags extends PresetOptions {
  set?: string[];
  radius?: number;
  box?: Vector;
  boundary?: Boundary;
  frame?: number;
  columns?: string;
  adapter?: string;
}

export const inputFlags = (): Option[] => [
  adapterFlag(),
  ...[
    flag('--count <n>', 'the number of discs', whole(1, LIMITS.discs)),
    flag('--packing <share>', 'the share of the filled area that discs cover', share),
    flag('--temperature <t>', 'give the discs random (Maxwell) velocities', notNegative),
    flag('--seed <n>', 'the seed of the random numbers', whole(0, Number.MAX_SAFE_INTEGER)),
    flag('--dt <time>', 'the length of a step, or auto to have it follow the run', stepLength),
    flag('--restitution <e>', 'how discs bounce: 1 is elastic, 0 not at all', fraction),
    flag('--friction <mu>', 'the coefficient of friction, which makes contacts soft', notNegative),
    flag('--gravity <gx,gy>', 'an acceleration, such as 0,-1', pairOf(anyNumber)),
    flag('--set <key.path=json>', 'set any key of the scene; may be repeated', repeated),
  ].map((option) => option.helpGroup('Changing the input:')),
  ...[
    flag('--radius <r>', 'the radius of every disc', positive),
    flag('--box <w,h>', 'the width and height of the box', pairOf(positive)),
    flag('--boundary <kind>', 'the edges of the box: periodic or wall', oneOf(['periodic', 'wall'])),
    flag('--frame <k>', 'the frame to read, counted from 0; -1 is the last', whole(-(2 ** 31), 2 ** 31)),
    flag(
      '--columns <names>',
      'name the columns in order, as id,x,y,-,radius, or by header, as x=XM,y=YM',
      String,
    ),
  ].map((option) => option.helpGroup('Reading a particle file:')),
];

/** Those of the named flags that were given. */
export function given<Name extends keyof InputFlags>(
  flags: InputFlags,
  names: Name[],
): Pick<InputFlags, Name> {
  const entries = names.filter((name) => flags[name] !== undefined).map((name) => [name, flags[name]]);
  return Object.fromEntries(entries);
}

/** Refuses the first of these flags that was given, as "--flag REASON." */
export function refuseFlags(flags: InputFlags, names: (keyof InputFlags)[], reason: string): void {
  const [name] = Object.keys(given(flags, names));
  if (name) throw refusal(`--${name} ${reason}.`);
}
