// Play's pictures, one for each method, and how they look.
import { METHODS, type ColorBy } from '../../index.js';
import type { Link, Overlay } from '../link/link.js';
import { obstacleGroups } from '../plots/traits.js';
import type { Run } from '../run/run.js';
import type { Wants } from '../run/simulation-proxy.js';
import { Camera } from '../stage/camera.js';
import type { Pen } from '../stage/pen.js';
import { Viewport } from '../stage/viewport.js';
import { numberObstacles } from '../tools/things.js';
import type { Toolbox } from '../tools/toolbox.js';
import { choice, find, showValues } from '../ui/dom.js';
import { METHOD_NAMES } from '../ui/format.js';
import { chainScale, drawChains, hasChains } from './chains.js';
import { Magnifier } from './magnifier.js';
import { FieldLayer, wantsFor } from './overlays.js';
import { numbersOf, showLegend } from './readout.js';
import { usualLook } from './scenes.js';

export class Picture {
  readonly camera = new Camera();
  readonly viewports: Viewport[];
  readonly magnifier = new Magnifier();
  /** What the visitor has chosen. The rest suits the scene. */
  look: Pick<Link, 'color' | 'overlay'> = {};
  private readonly fields = METHODS.map(() => new FieldLayer());
  private readonly overlays = find<HTMLSelectElement>('#overlay');
  private readonly markColor: (color: ColorBy) => void;
  private run?: Run;

  constructor(
    private readonly tools: Toolbox,
    chosen: () => void,
  ) {
    this.viewports = METHODS.map(() => {
      const host = find<HTMLTemplateElement>('#viewport').content.firstElementChild!.cloneNode(true);
      return new Viewport(find('#viewports').appendChild(host as HTMLElement), this.camera, tools);
    });
    const choose = (look: Picture['look']): void => {
      this.look = { ...this.look, ...look };
      chosen();
    };
    this.markColor = choice<ColorBy>(find('#colors'), (color) => choose({ color }));
    this.overlays.onchange = () => choose({ overlay: this.overlays.value as Overlay });
  }

  wants(run: Run): Wants {
    const { color, overlay } = this.lookOf(run);
    return { collisions: color === 'collision', order: color === 'order', ...wantsFor(overlay, run) };
  }

  open(run: Run): void {
    this.run = run;
    this.camera.frame(run.settings);
    this.viewports.forEach((viewport, k) => viewport.show(run, run.lanes[k]));
  }

  measured(run: Run): void {
    const { color, overlay } = this.lookOf(run);
    run.lanes.forEach((lane, k) => {
      this.fields[k].add(lane);
      showValues(this.viewports[k].host, { ...numbersOf(lane), method: METHOD_NAMES[lane.method] });
    });
    const { chains } = run.lanes[0];
    showLegend(find('#legend'), color, run, chains ? chainScale(chains) : this.fields[0].scale(overlay));
    find<HTMLOptionElement>('[value=chains]', this.overlays).disabled = !hasChains(run);
    this.markColor(color);
    if (this.overlays.value !== overlay) this.overlays.value = overlay;
  }

  paint(): void {
    const { run, tools, magnifier } = this;
    if (!run) return;
    const { color, overlay } = this.lookOf(run);
    magnifier.paint(run, this.camera.lens(this.viewports[0].size), color, tools.pointedAt);
    const groups = obstacleGroups(run);
    const isBare = overlay === 'none' && !tools.hasMarks(run) && !magnifier.isOpen && groups.length <= 1;
    this.viewports.forEach((viewport, k) => {
      const marks = (pen: Pen): void => {
        this.fields[k].draw(overlay, pen, run);
        const chains = run.lanes[k]?.chains;
        if (chains) drawChains(pen, chains, run.settings);
        if (groups.length > 1) numberObstacles(pen, run.settings, groups);
        tools.mark(pen, run);
        if (k === 0) magnifier.mark(pen);
      };
      viewport.paint(color, isBare ? undefined : marks, `${tools.version} ${magnifier.version}`);
    });
  }

  /** The pictures side by side, as they are now. A canvas that has no size yet gets theirs. */
  copyTo(canvas: HTMLCanvasElement): void {
    const pictures = this.viewports.filter(({ host }) => !host.hidden).map((viewport) => viewport.layers());
    this.paint();
    const [[{ width, height }]] = pictures;
    // Even, since video encoders ask for that.
    const even = (length: number): number => length + (length % 2);
    if (canvas.width === 0)
      Object.assign(canvas, { width: even(width * pictures.length), height: even(height) });
    const [context, each] = [canvas.getContext('2d')!, canvas.width / pictures.length];
    pictures.forEach((layers, k) => {
      for (const layer of layers)
        if (!layer.hidden) context.drawImage(layer, k * each, 0, each, canvas.height);
    });
  }

  private lookOf(run: Run): Required<Picture['look']> {
    const usual = usualLook(run);
    const { color = usual.color, overlay = usual.overlay } = this.look;
    return { color, overlay: overlay === 'chains' && !hasChains(run) ? 'none' : overlay };
  }
}
