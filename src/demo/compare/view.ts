// Compare: how much faster this GPU is than this CPU.
import { METHODS, reportMarkdown, type BenchResult } from '../../index.js';
import type { Link } from '../link/link.js';
import type { BackendChoice } from '../link/recipe.js';
import { CPU, findGpu, type Backend } from '../run/backend.js';
import { startWorker } from '../run/worker/start.js';
import { download, element, find, findAll, setText } from '../ui/dom.js';
import { METHOD_NAMES, grouped, messageOf } from '../ui/format.js';
import type { Arrival, HistoryHooks, View } from '../view.js';
import { Graph } from './graph.js';
import { countsUpTo, race } from './race.js';
import { agreement, headings, rows, skipNotes, summaries, toCsv } from './tables.js';

export class CompareView implements View {
  private readonly root = find('#compare');
  private readonly graph = new Graph(find('#race-board figure'));
  private readonly largest = find<HTMLSelectElement>('#largest');
  private readonly button = find('#race');
  private results: BenchResult = { runs: [], skipped: [] };
  /** Of the last timing that came to its end. Only the next such takes its place. */
  private finished?: BenchResult;
  private backend?: BackendChoice;
  private hasGpu = false;
  private racing?: AbortController;

  constructor(private readonly hooks: HistoryHooks) {
    this.largest.onchange = () => {
      this.show();
      hooks.changed();
    };
    this.button.onclick = ({ detail: clicks }) => {
      if (clicks > 1) return; // a double click would start and cancel
      if (!this.racing) void this.run();
      else this.end(this.results.runs.length > 0 ? 'Cancelled. The results shown are kept.' : 'Cancelled.');
    };
    find('#export-csv').onclick = () => download('jostle2d-compare.csv', toCsv(this.results));
    find('#export-json').onclick = () =>
      download('jostle2d-compare.json', JSON.stringify(this.results, null, 2));
    find('#export-report').onclick = () => this.report();
  }

  async open({ link }: Arrival): Promise<boolean> {
    const { recipe, backend } = link;
    const value = String(recipe.options.count ?? this.largest.value);
    if (![...this.largest.options].some((option) => option.value === value))
      this.largest.append(element('option', { value }, grouped(Number(value))));
    if (this.largest.value !== value) this.leave();
    this.largest.value = value;
    this.backend = backend;
    if (link.timing && this.results.runs.length === 0) {
      this.results = this.finished = link.timing;
      this.show('These are the results of the last timing.');
    }
    this.show();
    await this.findBackends();
    this.show();
    return true;
  }

  link(): Link {
    return {
      view: 'compare',
      recipe: { options: { count: Number(this.largest.value) } },
      backend: this.backend,
      timing: this.finished ?? (this.results.runs.length > 0 ? this.results : undefined),
    };
  }

  leave(): void {
    if (this.racing) this.end('Cancelled, since another view would have disturbed the timing.');
  }

  private async findBackends(): Promise<Backend[]> {
    const gpu = this.backend === 'cpu' ? undefined : await findGpu();
    this.hasGpu = !!gpu;
    const caveat = gpu?.gpu?.software
      ? '. It runs on the CPU, so its times say nothing about a real GPU'
      : '';
    setText(
      find('#adapter'),
      gpu ? `GPU: ${gpu.label}${caveat}.` : 'No GPU is in use, so only the CPU is timed.',
    );
    return gpu ? [gpu, CPU] : [CPU];
  }

  private async run(): Promise<void> {
    const { signal } = (this.racing = new AbortController());
    const [results, counts] = [{ runs: [], skipped: [] }, countsUpTo(Number(this.largest.value))];
    this.show('Starting…');
    try {
      const backends = await this.findBackends();
      for await (const { count, method } of race(startWorker(signal), backends, counts, results)) {
        if (results.runs.length > 0) this.results = results;
        this.show(`Timing ${METHOD_NAMES[method].toLowerCase()} with ${grouped(count)} discs…`);
        const done = counts.indexOf(count) + METHODS.indexOf(method) / METHODS.length;
        find<HTMLProgressElement>('#race-progress').value = done / counts.length;
      }
      this.finished = results;
      this.end('Done.');
    } catch (error) {
      if (!signal.aborted) this.end(`Stopped. ${messageOf(error)}`);
    }
  }

  private async report(): Promise<void> {
    const { signal } = (this.racing = new AbortController());
    this.show('Checking this GPU, which takes up to two minutes…');
    find<HTMLProgressElement>('#race-progress').removeAttribute('value');
    try {
      download('jostle2d-report.md', reportMarkdown(await startWorker(signal).report()));
      this.end('The report is saved.');
    } catch (error) {
      if (!signal.aborted) this.end(`Stopped. ${messageOf(error)}`);
    }
  }

  private end(status: string): void {
    this.racing?.abort();
    this.racing = undefined;
    this.results = this.finished ?? this.results;
    this.hooks.changed();
    this.show(status);
  }

  private show(status?: string): void {
    const { results, racing } = this;
    const any = results.runs.length > 0;
    const timed = [...new Set([...results.runs, ...results.skipped].map(({ count }) => count))];
    const counts = any && !racing ? timed.sort((a, b) => a - b) : countsUpTo(Number(this.largest.value));
    this.root.dataset.state = racing ? 'running' : any ? 'done' : 'idle';
    if (status) setText(find('#race-status'), status);
    setText(this.button, racing ? 'Cancel' : any ? 'Time it again' : 'Time this machine');
    setText(find('#agreement'), agreement(results));
    find('#summaries').replaceChildren(...summaries(results));
    find('#skips').replaceChildren(...skipNotes(results));
    const hasGpu = results.runs.some(({ backend }) => backend === 'gpu') || this.hasGpu;
    const backends: BackendChoice[] = hasGpu ? ['cpu', 'gpu'] : ['cpu'];
    this.root.dataset.gpu = String(hasGpu);
    this.largest.disabled = !!racing;
    find('thead', this.root).replaceChildren(...headings(backends));
    find('tbody', this.root).replaceChildren(...rows(results, counts, backends));
    for (const button of findAll<HTMLButtonElement>('.exports button')) button.disabled = !any;
    find<HTMLButtonElement>('#export-report').disabled = !!racing || !this.hasGpu;
    this.graph.show(results, counts);
  }
}
