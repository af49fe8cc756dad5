// The one definition of a disc. Scenes, files, checkpoints, the hash and every back end follow this table.

export interface Column {
  /** What a value measures, and so how it is scaled to a whole number. `x` and `y` count from the box's origin. */
  unit: 'label' | 'flag' | 'x' | 'y' | 'length' | 'speed' | 'mass' | 'spin' | 'angle';
  /** Of the whole number. Labels and flags are unsigned, and are not scaled. */
  type: 'u32' | 'i32';
  /** Steps change it, only read it, or never look at it. The first two kinds move with a disc when it is sorted. */
  use: 'changed' | 'read' | 'carried';
  /** Whether it is part of the state's hash. */
  hashed: boolean;
  /** Whether every run has it, or only one whose scene does. */
  always: boolean;
  /** In the user's units. Positions have none, and an id defaults to the disc's place in its list. */
  default?: number;
  /** Whether a value must be above 0. */
  positive?: boolean;
}

/** In the order of checkpoints and of the hash, so a new column goes last. */
export const COLUMNS = {
  id: { unit: 'label', type: 'u32', use: 'carried', hashed: true, always: true },
  x: { unit: 'x', type: 'i32', use: 'changed', hashed: true, always: true },
  y: { unit: 'y', type: 'i32', use: 'changed', hashed: true, always: true },
  vx: { unit: 'speed', type: 'i32', use: 'changed', hashed: true, always: true, default: 0 },
  vy: { unit: 'speed', type: 'i32', use: 'changed', hashed: true, always: true, default: 0 },
  radius: {
    unit: 'length',
    type: 'i32',
    use: 'read',
    hashed: true,
    always: true,
    default: 0.5,
    positive: true,
  },
  mass: { unit: 'mass', type: 'i32', use: 'read', hashed: true, always: true, default: 1, positive: true },
  type: { unit: 'label', type: 'u32', use: 'carried', hashed: true, always: true, default: 0 },
  // Both are measured along the rim: see turning.ts.
  spin: { unit: 'spin', type: 'i32', use: 'changed', hashed: true, always: false, default: 0 },
  angle: { unit: 'angle', type: 'i32', use: 'changed', hashed: true, always: false, default: 0 },
  pinned: { unit: 'flag', type: 'u32', use: 'read', hashed: true, always: false, default: 0 },
} as const satisfies Record<string, Column>;

export type ColumnName = keyof typeof COLUMNS;

/** The names of the columns that have these properties. */
export type NamesWith<Like> = { [N in ColumnName]: (typeof COLUMNS)[N] extends Like ? N : never }[ColumnName];

type Always = NamesWith<{ always: true }>;
type ArrayFor<N, Numbers> = N extends NamesWith<{ type: 'u32' }> ? Uint32Array : Numbers;

/** One array for each column that is in use. `Numbers` is the type of those that are not labels. */
export type Columns<Numbers, Names extends ColumnName = ColumnName> = {
  [N in Names & Always]: ArrayFor<N, Numbers>;
} & { [N in Exclude<Names, Always>]?: ArrayFor<N, Numbers> };

export const COLUMN_NAMES = Object.keys(COLUMNS) as ColumnName[];

export const columnFor = (name: ColumnName): Column => COLUMNS[name];

/** The columns that every run has, and those others that `discs` has a value for. */
export const columnsOf = (discs: Partial<Record<ColumnName, unknown>> = {}): ColumnName[] =>
  COLUMN_NAMES.filter((name) => columnFor(name).always || discs[name] !== undefined);

/** Those that a run needs for discs that are given with these. Spin and angle come together. */
export const columnsFor = (given: Partial<Record<ColumnName, unknown>>): ColumnName[] =>
  columnsOf({ ...given, spin: given.spin ?? given.angle, angle: given.angle ?? given.spin });

/** An object with a value for each of these columns. */
export const byColumn = <T>(
  names: readonly ColumnName[],
  value: (name: ColumnName, column: Column) => T,
): Record<ColumnName, T> =>
  Object.fromEntries(names.map((name) => [name, value(name, COLUMNS[name])])) as Record<ColumnName, T>;

/** Arrays of zeros. */
export const allocateColumns = <Numbers>(
  names: readonly ColumnName[],
  count: number,
  Numbers: new (length: number) => Numbers,
): Columns<Numbers> =>
  byColumn(names, (_, { type }) => new (type === 'u32' ? Uint32Array : Numbers)(count)) as Columns<Numbers>;

/**
 * Only where hard contacts come to rest: see physics/hard/sag.ts. `lastSag` is the sag of the step before, and the
 * flight is the velocity of this step's move. They lie by slot.
 */
export const RESTING_COLUMNS = ['sag', 'lastSag', 'flightX', 'flightY'] as const;

/** Only where forces act at a distance: their sum at the last step's places. See physics/forces/kicks.ts. */
export const FORCE_COLUMNS = ['forceX', 'forceY'] as const;

const HIDDEN_BY_SLOT = [...RESTING_COLUMNS, ...FORCE_COLUMNS] as const;
export type HiddenBySlot = (typeof HIDDEN_BY_SLOT)[number];

/**
 * What back ends keep of a disc for their own use. Users never see these.
 * `lastHit` is the `stepNumber` of its last collision, or 0. The sectors count its laps of a periodic box: see laps.ts.
 * For `claim`, see physics/forces/reactions.ts.
 */
export const HIDDEN_COLUMNS = ['lastHit', 'sectorX', 'sectorY', ...HIDDEN_BY_SLOT, 'claim'] as const;
/** No later step reads these, so checkpoints leave them out. */
const PASSING_COLUMNS: StoredName[] = ['lastHit', 'lastSag', 'flightX', 'flightY', 'claim'];
export type HiddenName = (typeof HIDDEN_COLUMNS)[number];
export type StoredName = ColumnName | HiddenName;

/** The user's columns, then the hidden ones. */
export const storedIn = (discs: Partial<Record<StoredName, unknown>>): StoredName[] => [
  ...columnsOf(discs),
  ...HIDDEN_COLUMNS.filter((name) => discs[name] !== undefined),
];

export const savedIn = (discs: Partial<Record<StoredName, unknown>>): StoredName[] =>
  storedIn(discs).filter((name) => !PASSING_COLUMNS.includes(name));

/** In the order of the hash. */
export const hashedIn = (discs: Partial<Record<StoredName, unknown>>): StoredName[] =>
  storedIn(discs).filter((name) => (name in COLUMNS ? columnFor(name as ColumnName).hashed : name === 'sag'));

/** Whether it moves with its disc in a sort. Otherwise it lies by index. */
export const liesBySlot = (name: StoredName): boolean =>
  name in COLUMNS
    ? columnFor(name as ColumnName).use !== 'carried'
    : HIDDEN_BY_SLOT.includes(name as HiddenBySlot);

/** Whether no step changes this column of these discs. */
export const isFixedIn = (discs: Partial<Record<StoredName, unknown>>, name: StoredName): boolean =>
  name in COLUMNS && columnFor(name as ColumnName).use !== 'changed' && !(name === 'type' && discs.claim);
