// Which columns are read: those that the file names, as changed by the option `columns`.
import Papa from 'papaparse';
import { badInput } from '../core/errors.js';
import { shown } from '../core/parse.js';
import {
  columnsOption,
  foundColumns,
  guessFrames,
  guessMeanings,
  hasGroups,
  type Heading,
} from './column-advice.js';
import {
  CLOCKS,
  QUANTITIES,
  alternativesTo,
  isTrackpy,
  nameOf,
  quantityNamed,
  type FileColumn,
  type Meaning,
  type Quantity,
} from './columns.js';
import { listed, quoted, type Hint, type Report } from './report.js';

/** The option `columns`. In `byTitle`, the title "-" means that no column gives the quantity. */
export type ColumnChoice = { byPosition: Meaning[] } | { byTitle: Map<Quantity, string> };

/** Names in use for two things. Each is refused unless another column, or the option, settles the matter. */
const AMBIGUOUS = new Map<string, Quantity[]>([
  ['size', ['radius', 'diameter', 'area']],
  ['t', ['time', 'type', 'step', 'frame']],
]);

const FORMS = 'names in the order of the columns, such as id,x,y,-,radius, or pairs such as x=XM,y=YM';

function quantityIn(name: string): Quantity {
  const quantity =
    QUANTITIES.find((known) => known === name.trim().toLowerCase()) ?? quantityNamed(nameOf(name));
  if (quantity) return quantity;
  throw badInput(
    `columns has the unknown name ${quoted(name.trim())}; the known ones are ${QUANTITIES.join(', ')}.`,
  );
}

export function parseChoice(option: unknown): ColumnChoice {
  const items =
    typeof option === 'string'
      ? Papa.parse<string[]>(option, { delimiter: ',' }).data[0]
      : Array.isArray(option)
        ? (option as unknown[])
        : option?.constructor === Object &&
          Object.entries(option).map(([name, title]) => typeof title === 'string' && `${name}=${title}`);
  if (!items || !items.length || !items.every((item) => typeof item === 'string'))
    throw badInput(`columns must be ${FORMS}, not ${shown(option)}.`);
  const pairs = items.filter((item) => item.includes('=')).map((item) => item.split(/=(.*)/s));
  if (pairs.length > 0 && pairs.length < items.length)
    throw badInput(`columns must be ${FORMS}, and not both.`);

  const names =
    pairs.length > 0
      ? pairs.map(([name]) => quantityIn(name))
      : items.map((item) => (/^\s*-?\s*$/.test(item) ? undefined : quantityIn(item)));
  const twice = names.find((name, k) => name && names.indexOf(name) < k);
  if (twice) throw badInput(`columns names ${twice} twice.`);
  if (pairs.length > 0) return { byTitle: new Map(pairs.map(([, title], k) => [names[k]!, title.trim()])) };
  if (!names.includes('x') || !names.includes('y')) throw badInput('columns must name both x and y.');
  return { byPosition: names };
}

/** The very title, or else the same but for its case, its punctuation and its unit. */
const indexOf = (titles: string[], title: string): number =>
  title === '-'
    ? -1
    : titles.includes(title)
      ? titles.indexOf(title)
      : titles.findIndex((other) => other && nameOf(other) === nameOf(title));

/** Titles that the choice does not name keep their meaning, unless it gives that to another column. */
export function chosenMeanings(
  titles: string[],
  usual: readonly Meaning[],
  choice?: ColumnChoice,
): Meaning[] {
  if (!choice || 'byPosition' in choice) return titles.map((_, k) => (choice?.byPosition ?? usual)[k]);
  const replaced: Meaning[] = [...choice.byTitle].flatMap(([quantity, title]) =>
    title === '-' ? quantity : alternativesTo(quantity),
  );
  const meanings = titles.map((_, k) => (replaced.includes(usual[k]) ? undefined : usual[k]));
  for (const [quantity, title] of choice.byTitle) {
    const index = indexOf(titles, title);
    if (index >= 0) meanings[index] = quantity;
  }
  return meanings;
}

/** The columns that have a meaning. From here on, the report's `tableFault` describes them. */
export function selectColumns(heading: Heading, report: Report, choice?: ColumnChoice): FileColumn[] {
  const { sample, line } = heading;
  const titles = heading.titles ?? sample[0].map((_, k) => `column ${k + 1}`);
  const meanings = chosenMeanings(titles, heading.meanings, choice);
  const found = foundColumns(heading);
  const hint = (changed: Meaning[], ...leftOut: string[]): Hint => ({
    columns: columnsOption(heading, changed),
    leftOut,
  });
  const refusal = (clause: string, mended: Meaning[]): Error => {
    report.describeTable = () => [found, hint(mended)];
    return report.tableFault(line, clause);
  };
  const guess = (): Meaning[] => heading.guess ?? guessMeanings(heading);
  const byTitle = choice && 'byTitle' in choice ? choice.byTitle : new Map<Quantity, string>();
  const byPosition = choice && 'byPosition' in choice && choice.byPosition;

  if (byPosition && byPosition.length > titles.length)
    throw refusal(`${byPosition.length} columns are named, but there are ${titles.length}`, guess());
  for (const [quantity, title] of byTitle) {
    if (title === '-' || meanings[indexOf(titles, title)] === quantity) continue;
    throw refusal(
      indexOf(titles, title) < 0
        ? `there is no column ${quoted(title)}`
        : `the column ${quoted(title)} is named twice`,
      guess(),
    );
  }
  for (const axis of ['x', 'y'] as const)
    if (!meanings.includes(axis))
      throw refusal(
        heading.titles
          ? `there is no column for ${axis}`
          : (heading.doubt ?? 'the file has no header that names the columns of a table, such as x,y,radius'),
        guess(),
      );

  const isTracks = isTrackpy(titles);
  titles.forEach((title, k) => {
    const quantity = meanings[k];
    const withThis = (meaning: Meaning): Meaning[] =>
      meanings.map((other, index) => (index === k ? meaning : other));
    if (quantity && quantity !== 'rotation' && meanings.indexOf(quantity) < k)
      throw refusal(
        `the columns ${quoted(titles[meanings.indexOf(quantity)])} and ${quoted(title)} both give the ${quantity}`,
        withThis(undefined),
      );
    const possible = !quantity && !byPosition && !isTracks && !heading.spares && AMBIGUOUS.get(nameOf(title));
    if (possible && !possible.some((other) => meanings.includes(other) || byTitle.has(other)))
      throw refusal(
        `the column ${quoted(title)} may be the ${possible[0]} or the ${possible[1]}: rename it`,
        withThis(possible[0]),
      );
  });

  report.describeTable = (faulty) => {
    if (heading.guess && !choice) return [found, hint(heading.guess)];
    // Frames must not be piled into one, so their column is looked for before ids or a clock are given up.
    const framed =
      faulty === 'id' && !CLOCKS.some((clock) => meanings.includes(clock)) && guessFrames(heading, meanings);
    if (framed) return [found, hint(framed)];
    const at = faulty ? meanings.indexOf(faulty) : -1;
    const marksFrames =
      CLOCKS.includes(faulty!) && hasGroups((heading.spread?.() ?? sample).map((cells) => cells[at]));
    if (at < 0 || faulty === 'x' || faulty === 'y' || marksFrames)
      return [`${found}, read as --columns ${columnsOption(heading, meanings)}`];
    return [
      found,
      hint(
        meanings.map((quantity) => (quantity === faulty ? undefined : quantity)),
        titles[at],
      ),
    ];
  };
  const unused = titles.filter(
    (title, k) => title && !meanings[k] && !heading.spares?.[k] && !(byPosition && k < byPosition.length),
  );
  if (unused.length > 0) report.assume(`has columns that are not used: ${listed(unused.map(quoted))}`);
  if (isTracks && !byPosition)
    report.assume(
      'is from trackpy, whose "mass" is a brightness and whose "size" is a radius of gyration, so neither is used unless --columns says so, as in --columns radius=size',
    );
  return meanings.flatMap((quantity, index) =>
    quantity ? { index, quantity, title: heading.titles?.[index] || quantity } : [],
  );
}
