// Gives WGSL short names and drops its spaces. Overrides keep their names, since the host sets them by name.

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
/** A word that is no attribute, no built-in value and no part of a number. */
const WORD = /(?<![\w@]|@builtin\(|\d\.)[A-Za-z]\w*/g;

const namesIn = (code: string, declaration: RegExp): string[] => [
  ...new Set([...code.matchAll(declaration)].map(([, name]) => name)),
];

/** Parameters and variables become a, b, c in each function. One that hides a global name stays as it is. */
function withShortLocals(code: string, globals: Set<string>): string {
  if (!/\bfn /.test(code)) return code;
  const locals = [
    ...new Set([...namesIn(code, /\b(\w+): /g), ...namesIn(code, /\b(?:let|var) (\w+)/g)]),
  ].filter((name) => !globals.has(name) && name !== 'default');
  const free = [...LETTERS, ...[...LETTERS].map((letter) => `${letter}_`)].filter(
    (name) => !globals.has(name),
  );
  const shortNames = new Map(locals.map((name, k) => [name, free[k]]));
  return code.replace(WORD, (word, at) =>
    code[at - 1] === '.' || code[at + word.length] === '(' ? word : (shortNames.get(word) ?? word),
  );
}

/** Keeps only the spaces between two words or two operators. */
const squeezed = (code: string): string =>
  code
    .replace(/\s+/g, ' ')
    .replace(/ (?=[(){}[\],;:])|(?<=[(){}[\],;:]) |(?<=\w) (?!\w)|(?<!\w) (?=\w)/g, '');

const NUMBER_CONSTANT = /^const (\w+) = (\d+u?);$/;

/** Writes each constant that is a plain number where it is used, and leaves its declaration empty. */
function withNumbersInPlace(declarations: string[]): string[] {
  const found = declarations.flatMap((code) =>
    NUMBER_CONSTANT.test(code) ? [NUMBER_CONSTANT.exec(code)!] : [],
  );
  // Two stages may each have their own constant of one name.
  const single = found.filter(
    ([, name]) => declarations.filter((code) => code.match(/^const (\w+)/)?.[1] === name).length === 1,
  );
  const numbers = new Map(single.map(([, name, number]) => [name, number]));
  return declarations.map((code) =>
    single.some(([whole]) => whole === code) ? '' : code.replace(WORD, (word) => numbers.get(word) ?? word),
  );
}

/** A name becomes the same in all the declarations. */
export function shortened(whole: string[]): string[] {
  const declarations = withNumbersInPlace(whole);
  const all = declarations.join('\n');
  const overrides = namesIn(all, /^override (\w+)/gm);
  const globals = new Set([...namesIn(all, /(?:\bfn|^const|^struct|^var<.*?>) (\w+)/gm), ...overrides]);
  const members = namesIn(all.match(/^struct [^}]*/gm)?.join() ?? '', /(\w+):/g);
  // WGSL's own words are of one lower-case word, or camel case. Those with an underscore we never declare.
  const ours = [...new Set([...globals, ...members])].filter(
    (name) => /_|^[A-Z]/.test(name) && !overrides.includes(name),
  );
  const shortNames = new Map(
    ours.map((name, k) => [name, `${LETTERS[26 + (k % 26)]}${Math.floor(k / 26).toString(36)}`]),
  );
  return declarations.map((code) =>
    squeezed(withShortLocals(code, globals).replace(WORD, (word) => shortNames.get(word) ?? word)),
  );
}
