// Keeps the address, the browser's history and its storage in step with the views' runs.
// Each run has an id, which its history entries hold, and under which the storage keeps it.
import { readLink, writeLink, type ViewName } from '../link/link.js';
import { bytesOf, type Snapshot } from '../run/snapshots.js';
import type { Arrival, HistoryHooks, View } from '../view.js';
import { newId, type RunStorage } from './storage.js';

/** Browsers refuse a page that rewrites its address many times a second. */
const ADDRESS_MS = 400;
/** Snapshots are written no faster than this, to spare the disk. */
const STORED_BYTES_A_MS = 1000;
const NOTHING: Arrival = { link: { recipe: { options: {} } } };
const NOT_STORED =
  "This address names a run that was too large for a link, and this browser's storage does not have it. " +
  'Where it was made, Save gives a file that opens anywhere.';

/** What it needs of the page around it. */
export interface Surroundings {
  history: Pick<History, 'state' | 'pushState' | 'replaceState'>;
  location: Pick<Location, 'hash'>;
  storage: RunStorage;
  view(name: ViewName): View;
  show(name: ViewName): void;
  complain(error: unknown): void;
  /** Neither the address nor the storage holds the run. */
  atRisk(): void;
}

export class RunHistory {
  current: ViewName = 'play';
  /** Of the run that each view shows. */
  private readonly ids: Partial<Record<ViewName, string>> = {};
  /** Counts the moves through history, so that a write that one has overtaken is dropped. */
  private moves = 0;
  /** While an address is being opened, the run on show is not the history entry's. */
  private following = false;
  private timer?: ReturnType<typeof setTimeout>;
  private writing: Promise<void> = Promise.resolve();
  private snapshotDue = 0;
  private warnedOf?: string;

  constructor(private readonly page: Surroundings) {}

  /** How a view tells of its run. */
  hooks(name: ViewName): HistoryHooks {
    return {
      changed: () => this.changed(),
      leaving: () => this.fork(name),
      snapped: (snapshot) => this.keepSnapshot(name, snapshot),
    };
  }

  /** Notes where the runs stand, without waiting, as the page may be closing. */
  note(): void {
    for (const name of Object.keys(this.ids) as ViewName[]) this.noteView(name);
    this.page.storage.noteEntry(this.page.history.state?.id);
  }

  /** If the address changes while a reload is under way, Chrome loads the older one, and drops the entry's id. */
  start(isReload: boolean): Promise<void> {
    const { history, storage } = this.page;
    const id = isReload && !history.state && storage.lastEntry();
    if (id) history.replaceState({ id }, '');
    return this.follow();
  }

  /** Shows what the present history entry names. A broken link stays in the address, over a page that works. */
  async follow(): Promise<void> {
    const { history, location } = this.page;
    const move = this.move();
    const known: string | undefined = history.state?.id;
    const shown = (Object.keys(this.ids) as ViewName[]).find((name) => this.ids[name] === known);
    if (shown) {
      this.page.view(shown).stay?.();
      this.show(shown);
      return this.changed();
    }
    this.following = true;
    const found = await this.lookUp(known, location.hash).catch(this.page.complain);
    if (move !== this.moves) return;
    const name = found ? (found.link.view ?? 'play') : this.current;
    this.show(name);
    const started = found && (await this.open(name, known ?? newId(), found));
    if (!started && !this.ids[name]) await this.open(name, newId(), NOTHING);
    if (move !== this.moves) return;
    this.following = false;
    if (!started) return;
    history.replaceState({ id: this.ids[name] }, '');
    // A link to a step stays as it came, with its hash, until the run is changed.
    if (found.isOwn || found.link.step === undefined) this.changed();
  }

  async switchTo(name: ViewName): Promise<void> {
    if (name === this.current) return;
    const { history, storage } = this.page;
    this.move();
    history.pushState({ id: this.ids[name] }, '', `#view=${name}`);
    this.show(name);
    if (!this.ids[name]) {
      const id = storage.lastIn(name);
      const last = id && (await storage.recall(id));
      if (!(last && (await this.open(name, id, last)))) await this.open(name, newId(), NOTHING);
    }
    await this.write();
  }

  /** Brings the address and the storage up to date. */
  write(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return (this.writing = this.writing.then(() => this.writeNow()).catch(this.page.complain));
  }

  private changed(): void {
    this.timer ??= setTimeout(() => this.write(), ADDRESS_MS);
  }

  private show(name: ViewName): void {
    if (name !== this.current) this.page.view(this.current).leave?.();
    this.page.show((this.current = name));
  }

  private move(): number {
    this.note();
    this.following = false;
    return ++this.moves;
  }

  private noteView(name: ViewName): void {
    const [id, link] = [this.ids[name], this.page.view(name).link()];
    if (id && link) this.page.storage.note(id, link);
  }

  /** The view's run is about to give way to another. Back returns to it. */
  private fork(name: ViewName): void {
    this.noteView(name);
    const isFirst = !this.ids[name];
    const id = (this.ids[name] = newId());
    if (name !== this.current) return;
    this.page.history[isFirst ? 'replaceState' : 'pushState']({ id }, '');
    this.following = false;
    this.moves++;
    void this.write(); // which waits until the new run is in place
    this.changed();
  }

  private async lookUp(id: string | undefined, address: string): Promise<Arrival> {
    const { storage } = this.page;
    const recalled = id && (await storage.recall(id));
    if (recalled) return recalled;
    const link = await readLink(address);
    if (link.stored === undefined) return { link };
    const stored = await storage.recall(link.stored);
    if (!stored) throw new Error(NOT_STORED);
    return stored;
  }

  private async open(name: ViewName, id: string, arrival: Arrival): Promise<boolean> {
    const started = await this.page.view(name).open(arrival);
    if (started) this.ids[name] = id;
    return started;
  }

  private async writeNow(): Promise<void> {
    const { history, storage } = this.page;
    const { moves, current } = this;
    const [id, link] = [this.ids[current], this.page.view(current).link()];
    if (this.following || !id || !link) return;
    storage.note(id, link);
    // A run that nobody has touched is better shared from its start, which needs no replay.
    const isPlain = link.paused === false && !link.acts?.length && !link.hash;
    const address = await writeLink(isPlain ? { ...link, step: undefined } : link);
    if (!address) await storage.store(id, link).catch(() => this.warn(id));
    if (moves === this.moves) history.replaceState({ id }, '', address ?? `#stored=${id}`);
  }

  private warn(id: string): void {
    if (this.warnedOf !== id) this.page.atRisk();
    this.warnedOf = id;
  }

  private keepSnapshot(name: ViewName, snapshot: Snapshot): void {
    const id = this.ids[name];
    if (!id || performance.now() < this.snapshotDue) return;
    this.snapshotDue = performance.now() + bytesOf(snapshot) / STORED_BYTES_A_MS;
    void this.page.storage.storeSnapshot(id, snapshot);
  }
}
