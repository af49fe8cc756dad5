// From a scene's interactions to the whole numbers of a step: contacts, tables of forces, and reactions.
import { ONE, clamp } from '../../core/arithmetic.js';
import { badInput, brief } from '../../core/errors.js';
import {
  LARGEST_ENTRY,
  TABLE_ENTRIES,
  sizeOf,
  squareAt,
  squareOf,
  unitOf,
} from '../../physics/forces/table.js';
import { PASSING, type Interaction as WholeInteraction, type Table } from '../../physics/parameters.js';
import { placeAmong, type Material } from '../obstacles.js';
import type { Interaction } from '../schema.js';
import { suppliesOf } from '../sources.js';
import type { Tuning } from '../state.js';
import { perForce, type Frame, type Units } from '../units.js';
import { approach, collides, potentialsOf, type Potential } from './potentials.js';

/** What a table can give a disc in a step stays well within what speeds hold. */
const STRONGEST = 2 ** 27;
const NO_TABLE: Table = { table: 0, cutoff: 0, zeros: 0, limit: 0 };

function wholeCutoff({ cutoff }: Potential, key: string, { units, setup: { box } }: Frame): number {
  const whole = Math.round(cutoff * units.perLength);
  const half = Math.min(...[box.x, box.y].map(({ size, periodic }) => (periodic ? size / 2 : Infinity)));
  if (whole > half + 1) {
    throw badInput(
      `${key} reaches to ${brief(cutoff)}, which is over half of the periodic box: keep it within ${brief(half / units.perLength)}, or enlarge the box.`,
      { key },
    );
  }
  // No two discs are further apart than this.
  return clamp(whole, 8, Math.ceil(1.42 * Math.max(box.x.size, box.y.size))) | 0;
}

const tabulated = new WeakMap<Interaction[], { units: Units; tables: Int32Array<ArrayBuffer> }>();

/** The entries of all tables, one after another. They are kept while the interactions and the units stay the same. */
export function tablesOf(
  { units, conditions: { interactions = [] } }: Tuning,
  wholes: WholeInteraction[],
): Int32Array<ArrayBuffer> {
  if (tabulated.get(interactions)?.units === units) return tabulated.get(interactions)!.tables;
  const tables = new Int32Array(TABLE_ENTRIES * wholes.filter(({ cutoff }) => cutoff > 0).length);
  potentialsOf(interactions).forEach((potential, k) => {
    for (let entry = 0; potential && entry < TABLE_ENTRIES; entry++) {
      const share = Math.sqrt(squareAt(entry) / (1 << 23));
      const force = potential.force((share * unitOf(wholes[k])) / units.perLength) * perForce(units);
      tables[wholes[k].table + entry] = Math.round(
        clamp(clamp(force, -STRONGEST, STRONGEST) / share, -LARGEST_ENTRY, LARGEST_ENTRY),
      );
    }
  });
  tabulated.set(interactions, { units, tables });
  return tables;
}

function reactionOf(
  interaction: Interaction,
  key: string,
  { units, conditions }: Tuning,
): Pick<WholeInteraction, 'become' | 'chance' | 'leastImpact'> {
  const { types, become, probability, minEnergy, restitution = conditions.restitution } = interaction;
  if (!become) {
    if ((probability ?? minEnergy) === undefined) return { become: types, chance: 0, leastImpact: 0 };
    throw badInput(`${key} has a "probability" or a "minEnergy", but no types to "become".`, {
      key: `${key}.become`,
    });
  }
  if (!collides(interaction))
    throw badInput(
      `${key}.become acts at collisions, and these types have none: give them "collide": true.`,
      { key: `${key}.become` },
    );
  const least = ((1 + restitution) * Math.sqrt(2 * (minEnergy ?? 0) * units.perMass) * units.perSpeed) / 2048;
  return {
    become: types[0] > types[1] ? [become[1], become[0]] : become,
    chance: Math.round((probability ?? 1) * ONE) | 0,
    leastImpact: Math.round(Math.min(least, 2 ** 30)) | 0,
  };
}

/** Adds those with settings of their own to the `materials`. */
export function interactionsOf(tuning: Tuning, materials: Material[]): WholeInteraction[] {
  const { units, conditions } = tuning;
  const { interactions = [] } = conditions;
  const pairs = interactions.map(({ types }): [number, number] => [Math.min(...types), Math.max(...types)]);
  const temperatures = suppliesOf(conditions).map(({ temperature }) => temperature);
  let tables = 0;
  return potentialsOf(interactions).map((potential, k) => {
    const [interaction, key] = [interactions[k], `interactions[${k}]`];
    const first = pairs.findIndex((types) => types.join() === pairs[k].join());
    if (first < k)
      throw badInput(`interactions[${first}] and ${key} are for the same types: join them.`, { key });
    const contact = {
      types: pairs[k],
      surface: collides(interaction) ? placeAmong(materials, interaction) : PASSING,
      ...reactionOf(interaction, key, tuning),
    };
    if (!potential) return { ...contact, ...NO_TABLE, core: 0 };
    const cutoff = wholeCutoff(
      potential,
      interaction.force ? `${key}.force.distance` : `${key}.lennardJones.cutoff`,
      tuning,
    );
    const zeros = Math.clz32(cutoff);
    const core =
      temperatures.length && approach(potential, Math.max(...temperatures)).nearest * units.perLength;
    return {
      ...contact,
      ...{
        table: TABLE_ENTRIES * tables++,
        cutoff,
        zeros,
        limit: squareOf(sizeOf({ cutoff, zeros }, cutoff), 0),
      },
      core: Math.round(Math.min(core, cutoff)) | 0,
    };
  });
}
