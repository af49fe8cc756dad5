import type { Link } from './link/link.js';

export interface View {
  /** Starts what the link names, and tells whether it could. */
  open(link: Link): Promise<boolean>;
  /** Called in every frame while the view shows. */
  frame?(): void;
  leave?(): void;
  /** What it shows now. With `marked`, also where its run stands. */
  link(marked: boolean): Promise<Link | undefined>;
}

/** Tells the page that the view's link has changed. */
export type Changed = () => void;
