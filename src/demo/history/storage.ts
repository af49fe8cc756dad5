// What the browser keeps of a run, so that a reload, Back and a link that grew too long lose nothing.
import { RULES } from '../../index.js';
import { migrateStoredRun } from '../../migrate/stored-run.js';
import type { Link } from '../link/link.js';
import { isBulky, toJson, type Recipe } from '../link/recipe.js';
import type { Snapshot } from '../run/snapshots.js';
import type { Arrival } from '../view.js';

/** IndexedDB: roomy, lasting, and too slow to count on while the page closes. */
export interface Database {
  get<T>(key: string): Promise<T | undefined>;
  set(key: string, value: unknown): Promise<void>;
  keys(): Promise<string[]>;
  delMany(keys: string[]): Promise<void>;
}

/** The tab's session storage: small, and written at once. */
export type Notes = Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>;

/** How many of each part are kept. The oldest go first, but never the run that a `tab` has stored last. */
const KEPT = { note: 30, link: 20, recipe: 20, snapshot: 4, file: 4, tab: 20 };
type Part = keyof typeof KEPT;

/**
 * A snapshot with another stamp is not used, since a replay would not pass through it. The second number grows when a
 * snapshot gains a field.
 */
const SNAPSHOT_STAMP = `${RULES}.3`;

const keyOf = (part: Part | 'view', id: string): string => `jostle2d ${part} ${id}`;
const ENTRY_KEY = 'jostle2d entry';
const TAB_KEY = 'jostle2d this tab';

function surplus(keys: string[], part: Part, id: string): string[] {
  const others = keys.filter((key) => key.startsWith(keyOf(part, '')) && key !== keyOf(part, id));
  return others.sort().slice(0, 1 - KEPT[part]);
}

let lastId = 0;

/** Later ones sort later. */
export const newId = (): string => (lastId = Math.max(lastId + 1, 1000 * Date.now())).toString(36);

type LightLink = Omit<Link, 'recipe'> & { recipe?: Recipe };

/** A bulky recipe never changes under one id, so it is stored once and apart. */
const light = (link: Link): LightLink => (isBulky(link.recipe) ? { ...link, recipe: undefined } : link);

export class RunStorage {
  private readonly recipeWrites = new Map<string, Promise<void>>();
  private readonly tab: string;

  /** A browser may refuse the notes as soon as they are asked for. */
  constructor(
    private readonly notes: () => Notes,
    private readonly database: Database,
  ) {
    this.tab = this.read(TAB_KEY) ?? newId();
    this.withNotes((notes) => notes.setItem(TAB_KEY, this.tab));
  }

  /** Where the run stands. It never fails: without a note, the address serves. */
  note(id: string, link: Link): void {
    this.storeRecipe(id, link).catch(() => {}); // `store` tells of it
    this.withNotes((notes) => {
      const keys = Array.from({ length: notes.length }, (_, k) => notes.key(k)!);
      for (const key of [keyOf('note', id), ...surplus(keys, 'note', id)]) notes.removeItem(key);
      notes.setItem(keyOf('view', link.view ?? 'play'), id);
      notes.setItem(keyOf('note', id), toJson(light(link)));
    });
  }

  /** The run that this tab last showed in a view. */
  lastIn(view: string): string | undefined {
    return this.read(keyOf('view', view));
  }

  /** The id in the history entry that the page is leaving, if that has one. */
  noteEntry(id = ''): void {
    this.withNotes((notes) => notes.setItem(ENTRY_KEY, id));
  }

  lastEntry(): string | undefined {
    return this.read(ENTRY_KEY);
  }

  /** For a run that no link can hold. Rejects if the browser will not keep it. */
  async store(id: string, link: Link): Promise<void> {
    await this.put('tab', this.tab, id);
    await this.storeRecipe(id, link);
    await this.put('link', id, light(link));
  }

  /** A snapshot only saves time, so its loss is no news. */
  storeSnapshot(id: string, snapshot: Snapshot): Promise<void> {
    return this.put('snapshot', id, { ...snapshot, stamp: SNAPSHOT_STAMP }).catch(() => {});
  }

  /** A file that was opened, so that it can be read otherwise after a reload. The run does not need it. */
  storeFile(id: string, file: File): Promise<void> {
    return this.put('file', id, file).catch(() => {});
  }

  recallFile(id: string): Promise<File | undefined> {
    return this.get('file', id);
  }

  /** The run as it was last noted, or else as it was stored. */
  async recall(id: string): Promise<Arrival | undefined> {
    await this.recipeWrites.get(id)?.catch(() => {});
    const note = this.read(keyOf('note', id));
    const link: LightLink | undefined = note ? JSON.parse(note) : await this.get('link', id);
    const recipe = link && (link.recipe ?? (await this.get<Recipe>('recipe', id)));
    if (!recipe) return undefined;
    const snapshot = await this.get<Snapshot & { stamp?: string }>('snapshot', id);
    return {
      isOwn: true,
      link: migrateStoredRun({ ...link, recipe }),
      snapshot: snapshot?.stamp === SNAPSHOT_STAMP ? snapshot : undefined,
    };
  }

  private async storeRecipe(id: string, { recipe }: Link): Promise<void> {
    if (isBulky(recipe) && !this.recipeWrites.has(id))
      this.recipeWrites.set(id, this.put('recipe', id, recipe));
    await this.recipeWrites.get(id);
  }

  private read(key: string): string | undefined {
    return this.withNotes((notes) => notes.getItem(key)) ?? undefined;
  }

  private withNotes<T>(use: (notes: Notes) => T): T | undefined {
    try {
      return use(this.notes());
    } catch {
      return undefined; // full, or turned off
    }
  }

  private get<T>(part: Part, id: string): Promise<T | undefined> {
    return this.database.get<T>(keyOf(part, id)).catch(() => undefined);
  }

  private async put(part: Part, id: string, value: unknown): Promise<void> {
    const { database } = this;
    const keys = await database.keys();
    const tabs = keys.filter((key) => key.startsWith(keyOf('tab', '')));
    const open = await Promise.all(tabs.map((key) => database.get<string>(key)));
    const isNeeded = (key: string): boolean =>
      part !== 'snapshot' && open.some((id) => key === keyOf(part, id!));
    await database.delMany(surplus(keys, part, id).filter((key) => !isNeeded(key)));
    await database.set(keyOf(part, id), value);
  }
}
