// A simulation that runs and draws by itself in a canvas.
import { optional } from 'valibot';
import { JostleError } from '../../core/errors.js';
import { aFunction, defined, keys, notNegative, objectWith, orNothing, parse } from '../../core/parse.js';
import type { Vector } from '../../scene/schema.js';
import {
  createSimulation,
  simulationOptionsSchema,
  type SimulationOptions,
} from '../../simulation/create.js';
import type { Simulation } from '../../simulation/simulation.js';
import type { Source } from '../../simulation/source.js';
import { lensOf, type Lens } from '../flat/paint.js';
import { drawOptionsSchema, type DrawOptions } from '../options.js';
import { Pace } from './pace.js';
import { painterFor, type Painter } from './painter.js';
import { CanvasSize } from './size.js';

/** The camera's `scale` is in CSS pixels, and its `size` is the canvas's. */
export interface MountOptions extends SimulationOptions, DrawOptions {
  /** Simulated time for each second. The default is 1. */
  timeScale?: number;
  /** Called between the steps of a frame and its picture, which waits for it. */
  onFrame?(simulation: Simulation): unknown;
}

const optionsSchema = keys({
  ...simulationOptionsSchema.entries,
  ...drawOptionsSchema.entries,
  timeScale: optional(notNegative),
  onFrame: orNothing(aFunction<MountOptions['onFrame']>()),
});
const aCanvas = objectWith<HTMLCanvasElement>('toDataURL', 'a <canvas> element');

const views = new WeakMap<HTMLCanvasElement, View>();

export class View {
  readonly #canvas: HTMLCanvasElement;
  readonly #painter: Painter;
  readonly #size: CanvasSize;
  readonly #sight: IntersectionObserver;
  readonly #pace = new Pace();
  readonly #loop: Pick<MountOptions, 'timeScale' | 'onFrame'>;
  #drawing: DrawOptions = {};
  #isPlaying = false;
  #isInSight = false;
  #isLooping = false;

  /** @internal Use `mount`. */
  constructor(
    canvas: HTMLCanvasElement,
    readonly simulation: Simulation,
    loop: Pick<MountOptions, 'timeScale' | 'onFrame'>,
  ) {
    views.get(canvas)?.destroy();
    this.#canvas = canvas;
    this.#loop = loop;
    this.#painter = painterFor(canvas, simulation);
    this.#size = new CanvasSize(canvas, () => this.draw().catch(unlessDestroyed));
    this.#sight = new IntersectionObserver((entries) => {
      this.#isInSight = entries.at(-1)!.isIntersecting;
      void this.#run();
    });
    this.#sight.observe(canvas);
    views.set(canvas, this);
  }

  play(): void {
    this.#isPlaying = true;
    void this.#run();
  }

  pause(): void {
    this.#isPlaying = false;
  }

  /** Paints the discs as they stand, also in a pause. The options that it is given stay in force. */
  async draw(options: DrawOptions = {}): Promise<void> {
    const drawing = { ...this.#drawing, ...defined(parse(drawOptionsSchema, options, 'The options')) };
    this.#drawing = drawing;
    const paint = await this.#painter.prepare(drawing.colorBy);
    if (views.get(this.#canvas) !== this) return;
    const camera = this.#lens;
    this.#size.resize(camera.size);
    paint({ ...drawing, camera });
  }

  /** The point of the scene under a pointer's event. */
  pointAt({ clientX, clientY }: { clientX: number; clientY: number }): Vector {
    const { left, top, width, height } = this.#size.rect;
    const { size, center, scale } = this.#lens;
    return [
      center[0] + (((clientX - left) / width - 0.5) * size[0]) / scale,
      center[1] - (((clientY - top) / height - 0.5) * size[1]) / scale,
    ];
  }

  /** Ends the simulation too, and leaves the canvas blank. */
  destroy(): void {
    if (views.get(this.#canvas) !== this) return;
    views.delete(this.#canvas);
    this.#isInSight = false;
    this.#sight.disconnect();
    this.#painter.destroy?.();
    this.#size.release();
    this.simulation.destroy();
  }

  get #isWanted(): boolean {
    return this.#isPlaying && this.#isInSight;
  }

  get #lens(): Lens {
    const { size, ratio } = this.#size.pixels;
    const { center, scale } = this.#drawing.camera ?? {};
    return lensOf({ size, center, scale: scale && scale * ratio }, this.simulation.settings);
  }

  /** Takes frames for as long as it plays and can be seen. An error pauses it, and reaches the console. */
  async #run(): Promise<void> {
    if (this.#isLooping || !this.#isWanted) return;
    const { timeScale = 1, onFrame } = this.#loop;
    this.#isLooping = true;
    this.#pace.rest();
    try {
      for (;;) {
        const frameAt = await new Promise(requestAnimationFrame);
        if (!this.#isWanted) break;
        await this.#pace.advance(this.simulation, frameAt, timeScale);
        await onFrame?.(this.simulation);
        await this.draw();
      }
    } catch (error) {
      this.pause();
      unlessDestroyed(error);
    } finally {
      this.#isLooping = false;
    }
  }
}

/** `destroy` may come in the middle of a frame, whose calls then reject. */
function unlessDestroyed(error: unknown): void {
  if (!(error instanceof JostleError && error.code === 'destroyed')) reportError(error);
}

/** Resolves once the first picture is drawn. It takes the place of any earlier view in that canvas. */
export async function mount(
  canvas: HTMLCanvasElement,
  source: Source,
  options: MountOptions = {},
): Promise<View> {
  parse(aCanvas, canvas, 'The canvas');
  const { timeScale, onFrame, camera, colorBy, colors, topSpeed, ...rest } = parse(
    optionsSchema,
    options,
    'The options',
  );
  const simulation = await createSimulation(source, rest);
  let view: View | undefined;
  try {
    view = new View(canvas, simulation, { timeScale, onFrame });
    await view.draw({ camera, colorBy, colors, topSpeed });
  } catch (error) {
    (view ?? simulation).destroy();
    throw error;
  }
  view.play();
  return view;
}
