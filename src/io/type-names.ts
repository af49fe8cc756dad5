// Whole-number types for discs that a file tells apart by name.
import { grouped } from '../core/errors.js';
import type { FileColumn } from './columns.js';
import { listed, quoted, type Report } from './report.js';

/** By atomic number. X is the usual symbol for no element. */
export const ELEMENTS =
  `X H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge
  As Se Br Kr Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er Tm
  Yb Lu Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U Np Pu Am Cm Bk Cf Es Fm Md No Lr Rf Db Sg
  Bh Hs Mt Ds Rg Cn Nh Fl Mc Lv Ts Og`.split(/\s+/);

const MOST_NAMES = 2 ** 16;

const atomicNumber = (name: string): number =>
  ELEMENTS.findIndex((symbol) => symbol.toLowerCase() === name.toLowerCase());

export class TypeNames {
  /** A provisional number for each name, which `renumber` replaces once all are known. */
  private readonly names = new Map<string, number>();
  private first?: { text: string; line: number; isName: boolean };

  constructor(
    private readonly column: FileColumn,
    private readonly report: Report,
  ) {}

  /** `value` is the cell as a number, or NaN. */
  read(cell: string, value: number, line: number): number {
    const text = cell.trim();
    if (!text) return NaN;
    const isName = Number.isNaN(value);
    this.first ??= { text, line, isName };
    if (isName !== this.first.isName) {
      throw this.report.tableFault(
        line,
        `${quoted(this.column.title)} is ${quoted(text)} here and ${quoted(this.first.text)} on line ${this.first.line}: ` +
          'use only whole numbers or only names',
        this.column.quantity,
      );
    }
    if (!isName) return value;
    if (!this.names.has(text)) this.names.set(text, this.names.size);
    if (this.names.size > MOST_NAMES)
      throw this.report.faultAt(
        line,
        `there are over ${grouped(MOST_NAMES)} names of types, which is the limit`,
        'too-large',
      );
    return this.names.get(text)!;
  }

  /** Gives numbers that do not depend on the order of the rows. */
  renumber(types: Float64Array): void {
    if (this.names.size === 0) return;
    const sorted = [...this.names.keys()].sort();
    const areElements = this.column.quantity === 'species' && sorted.every((name) => atomicNumber(name) >= 0);
    const numbers = sorted.map((name, k) => (areElements ? atomicNumber(name) : k));
    const final = new Float64Array(sorted.length);
    sorted.forEach((name, k) => (final[this.names.get(name)!] = numbers[k]));
    types.forEach((type, i) => (types[i] = final[type]));
    this.report.assume(
      `has names for types, so ${listed(sorted.map((name, k) => `${quoted(name)} is type ${numbers[k]}`))}`,
    );
  }
}
