// A close-up in a corner of the picture, of the place that is pointed at.
import type { ColorBy, Vector } from '../../index.js';
import type { Run } from '../run/run.js';
import { Camera, distance, toWorld, type Lens } from '../stage/camera.js';
import type { Pen } from '../stage/pen.js';
import { Viewport } from '../stage/viewport.js';
import { find } from '../ui/dom.js';

/** It opens by itself where a disc's radius has fewer pixels. */
const SMALLEST_SEEN = 2;
const RADII_ACROSS = 32;

/** Where a disc starts that has others all around it. */
function middleOf(places: Vector[]): Vector | undefined {
  const mean = [0, 1].map((k) => places.reduce((sum, at) => sum + at[k], 0) / places.length) as Vector;
  return places.toSorted((a, b) => distance(a, mean) - distance(b, mean))[0];
}

export class Magnifier {
  isOpen = false;
  private readonly camera = new Camera();
  private readonly viewport = new Viewport(find('#magnifier'), this.camera);
  private readonly button = find('#magnify');
  /** What the visitor has asked for. */
  private isWanted?: boolean;
  private shown?: Run;
  private usualPlace?: Vector;

  constructor() {
    this.button.onclick = () => this.toggle();
  }

  /** Changes whenever its frame on the picture does. */
  get version(): string {
    return this.isOpen ? String([this.camera.lens(this.viewport.size).center, this.viewport.size]) : '';
  }

  toggle(): void {
    this.isWanted = !this.isOpen;
  }

  /** `picture` is the lens of the picture that it magnifies. */
  paint(run: Run, picture: Lens, colorBy: ColorBy, pointedAt?: Vector): void {
    const { box, radii } = run.settings;
    const isTooSmall = picture.scale > 0 && radii.mean * picture.scale < SMALLEST_SEEN;
    this.isOpen = this.isWanted ?? (isTooSmall && run.measurement.count > 0);
    const shown = this.isOpen ? run : undefined;
    if (shown !== this.shown) {
      this.shown = shown;
      this.viewport.show(run, shown?.lanes[0]);
      this.button.ariaPressed = String(this.isOpen);
      this.usualPlace = middleOf([...run.initial.origins.values()]);
    }
    if (!shown) return;
    this.camera.frame(run.settings);
    this.camera.zoomTo(Math.max(2, Math.max(box.width, box.height) / (RADII_ACROSS * radii.mean)));
    this.camera.lookAt(pointedAt ?? this.usualPlace ?? picture.center);
    this.viewport.paint(colorBy);
  }

  /** Frames what it shows. */
  mark(pen: Pen): void {
    if (!this.isOpen || this.viewport.size.includes(0)) return;
    const lens = this.camera.lens(this.viewport.size);
    const edges = [...toWorld(lens, [0, lens.size[1]]), ...toWorld(lens, [lens.size[0], 0])];
    pen.rectangle(edges, { stroke: '#0a0d14', width: 4 });
    pen.rectangle(edges, { stroke: '#fff' });
  }
}
