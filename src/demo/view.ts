import type { Link } from './link/link.js';
import type { Snapshot } from './run/snapshots.js';

/** A link that the page has come to. */
export interface Arrival {
  link: Link;
  /** Whether it is the visitor's own run, which goes on where it was, and no link that was sent or typed. */
  isOwn?: boolean;
  /** It shortens the replay. */
  snapshot?: Snapshot;
}

export interface View {
  /** Starts what the link names, and tells whether it could. */
  open(arrival: Arrival): Promise<boolean>;
  /** Called in every frame while the view shows. */
  frame?(): void;
  leave?(): void;
  /** Gives up what it is opening, and keeps the run on show. */
  stay?(): void;
  /** What it shows now. */
  link(): Link | undefined;
  /** The same for a friend, with the hash at which the replay ends, where it has one. */
  share?(): Promise<Link | undefined>;
}

/** How a view tells the history of its run, so that a reload and Back can return to it. */
export interface HistoryHooks {
  /** Its link is no longer what it was. */
  changed(): void;
  /** It is about to give way to another run, and its link is still the old one. */
  leaving(): void;
  snapped(snapshot: Snapshot): void;
}
