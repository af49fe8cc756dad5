import type { Link } from './link/link.js';
import type { Snapshot } from './run/snapshots.js';

/** Marks a run as the visitor's own, which goes on where it was. A snapshot shortens the way there. */
export interface Resumption {
  snapshot?: Snapshot;
}

export interface View {
  /** Starts what the link names, and tells whether it could. */
  open(link: Link, resumption?: Resumption): Promise<boolean>;
  /** Called in every frame while the view shows. */
  frame?(): void;
  leave?(): void;
  /** What it shows now. */
  link(): Link | undefined;
  /** The same for a friend: with the hash at which the replay ends. */
  share(): Promise<Link | undefined>;
}

/** Whoever keeps a view's run from being lost. */
export interface Keeper {
  /** Its link is no longer what it was. */
  changed(): void;
  /** It is about to give way to another run, and its link is still the old one. */
  leaving(worthKeeping: boolean): void;
  snapped(snapshot: Snapshot): void;
}
