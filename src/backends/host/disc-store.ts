// Reads, adds, changes and removes discs in the memory of either CPU back end.
import type { Box } from '../../core/box.js';
import { isFixedIn, liesBySlot, storedIn, type StoredName } from '../../core/columns.js';
import { placeOfId, priorityOf, type Discs, type Carried, type Slots } from '../../core/discs.js';
import { sectorOf } from '../../core/laps.js';
import { springRows } from '../../physics/soft/springs.js';
import type { NewDisc } from '../../physics/sources/births.js';
import { startingProgress, type Population } from '../../physics/sources/exchange.js';
import type { World } from '../../physics/world.js';
import { ranksOf, type Edit, type Load } from '../engine.js';
import { gathered, slotColumns, type SlotColumn } from './slots.js';

/** A back end's arrays. The values of slot s lie at s times `stride`, and that product stands for the slot in this file. */
export interface DiscMemory {
  stride: number;
  slots(): Slots;
  carried(): Carried;
  springs(): World['springs'];
}

export class DiscStore {
  readonly population: Population;
  private readonly names: StoredName[];
  /** By index, a slot that the disc has had. It is made anew when one turns out wrong. */
  private lastSlots = new Uint32Array(0);

  constructor(
    private readonly memory: DiscMemory,
    private readonly load: Load,
    private readonly box: Box,
  ) {
    const { count, id } = load.discs;
    this.population = { ...structuredClone(load.progress ?? startingProgress(id)), count, used: count };
    this.names = storedIn(load.discs);
  }

  /** By slot, each disc's place in the order of ids. */
  ranks(): Uint32Array {
    const { index } = this.memory.slots();
    const { stride } = this.memory;
    return ranksOf(this.population.count, this.population.used, (slot) => index[stride * slot]);
  }

  /** The slots in the order of ids. */
  private inOrder(): Uint32Array {
    const ranks = this.ranks();
    const slots = new Uint32Array(ranks.length);
    for (let slot = 0; slot < ranks.length; slot++) slots[ranks[slot]] = this.memory.stride * slot;
    return slots;
  }

  read(): Discs {
    const slots = this.inOrder();
    if (this.load.progress) return this.gather(slots, this.names);
    // With no disc ever added or changed, only steps have changed anything.
    return {
      ...this.load.discs,
      ...this.gather(
        slots,
        this.names.filter((name) => !isFixedIn(this.load.discs, name)),
      ),
    };
  }

  springs(): Int32Array | undefined {
    const springs = this.memory.springs();
    if (!springs) return undefined;
    const [{ index }, { id }, slots] = [this.memory.slots(), this.memory.carried(), this.inOrder()];
    return springRows(
      springs.table,
      slots.map(springs.placeOf),
      slots.map((slot) => id[index[slot]]),
    );
  }

  pick(ids: Uint32Array): Discs {
    return this.gather(this.slotsOf(ids), this.names);
  }

  /** Some columns of the discs of one type, or of all, in the order of their slots. */
  ofType<Name extends StoredName>(type: number | undefined, names: Name[]): Pick<Discs, Name | 'count'> {
    const [{ index }, carried] = [this.memory.slots(), this.memory.carried()];
    const all = new Uint32Array(this.population.count).map((_, slot) => this.memory.stride * slot);
    return this.gather(
      type === undefined ? all : all.filter((slot) => carried.type[index[slot]] === type),
      names,
    );
  }

  edit({ remove, update, add }: Edit): void {
    if (update)
      this.slotsOf(update.id).forEach((slot, k) => this.write(slot, (name) => update[name]?.[k] ?? 0));
    if (remove) this.remove([...this.slotsOf(remove)]);
    for (let k = 0; add && k < add.count; k++) this.append(add.id[k], (name) => add[name]?.[k] ?? 0);
  }

  /** The last discs move into their slots. */
  remove(slots: number[]): void {
    const discs = this.memory.slots();
    const columns = slotColumns(discs).map((name) => discs[name]!);
    const springs = this.memory.springs();
    for (const slot of slots.sort((a, b) => b - a)) {
      const last = this.memory.stride * --this.population.count;
      for (const column of columns) column[slot] = column[last];
      springs?.table.copy(springs.placeOf(slot), springs.table, springs.placeOf(last));
    }
  }

  admit(disc: NewDisc): void {
    const id = this.population.nextId;
    const sectors = {
      sectorX: sectorOf(this.box.x, disc.x),
      sectorY: sectorOf(this.box.y, disc.y),
    };
    const values: Partial<Record<StoredName, number>> = { ...disc, ...sectors, id };
    this.append(id, (name) => values[name] ?? 0);
  }

  private append(id: number, valueOf: (name: StoredName) => number): void {
    const { population, memory } = this;
    const slot = memory.stride * population.count++;
    memory.slots().index[slot] = population.used++;
    memory.slots().priority[slot] = priorityOf(id);
    population.nextId = id + 1;
    this.write(slot, valueOf);
    const springs = memory.springs();
    springs?.table.clear(springs.placeOf(slot));
  }

  private write(slot: number, valueOf: (name: StoredName) => number): void {
    const [discs, carried] = [this.memory.slots(), this.memory.carried()];
    for (const name of this.names) {
      if (liesBySlot(name)) discs[name as SlotColumn]![slot] = valueOf(name);
      else carried[name as keyof Carried]![discs.index[slot]] = valueOf(name);
    }
  }

  private gather(slots: Uint32Array, names: StoredName[]): Discs {
    const [discs, carried] = [this.memory.slots(), this.memory.carried()];
    const bySlot = [discs.index, ...names.filter(liesBySlot).map((name) => discs[name as SlotColumn]!)];
    const [indices, ...moved] = gathered(bySlot, slots);
    const byIndex = names.filter((name) => !liesBySlot(name)).map((name) => carried[name as keyof Carried]!);
    const stayed = gathered(byIndex, indices as Uint32Array);
    const columns = names.map((name) => [name, (liesBySlot(name) ? moved : stayed).shift()]);
    return { count: slots.length, ...Object.fromEntries(columns) };
  }

  /** Ids that no disc has are left out. */
  private slotsOf(ids: Uint32Array): Uint32Array {
    const { count, used } = this.population;
    const [{ index }, { id }, end] = [this.memory.slots(), this.memory.carried(), this.memory.stride * count];
    const indices = Array.from(ids, (one) => placeOfId(id, one, used)).filter((place) => place >= 0);
    const isKnown = (place: number): boolean =>
      this.lastSlots[place] < end && index[this.lastSlots[place]] === place;
    if (!indices.every(isKnown)) {
      if (this.lastSlots.length === 0) this.lastSlots = new Uint32Array(this.load.capacity);
      for (let slot = 0; slot < end; slot += this.memory.stride) this.lastSlots[index[slot]] = slot;
    }
    return Uint32Array.from(indices.filter(isKnown), (place) => this.lastSlots[place]);
  }
}
