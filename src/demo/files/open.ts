// Opening a file, by the button or by dropping it, and the panel that shows what was read and lets it be read otherwise.
import { guessActs } from '../../migrate/link.js';
import type { FileChoices, Reading } from '../files/reading.js';
import { takeActs } from '../link/acts.js';
import { SCENE_FILE, methodsFor } from '../link/command.js';
import type { Plan } from '../link/recipe.js';
import type { PlayView } from '../play/view.js';
import type { Run } from '../run/run.js';
import { inWorker } from '../run/worker/start.js';
import { element, find, findAll, setText } from '../ui/dom.js';
import { METHOD_NAMES, brief, counted, grouped, messageOf } from '../ui/format.js';
import { complain, dismiss, notify } from '../ui/notices.js';
import { typedNumber, type NumberRules } from '../ui/typed.js';

const NUMBERS: Record<string, Omit<NumberRules, 'label'>> = {
  radius: { positive: true },
  width: { positive: true },
  height: { positive: true },
  frame: { whole: true },
  temperature: { least: 0 },
};

/** The readers name the command's flag, for which the panel has a field. */
const inPageWords = (text: string): string =>
  text.replace(/--columns (?=\S*[,=])/g, 'the columns ').replaceAll('--columns', 'the field "columns"');

function summaryOf({ initial, settings: { box, radii } }: Run, frames: number): string {
  const sizes = [...new Set([radii.smallest, radii.largest].map(brief))].join(' to ');
  const rest = frames > 1 ? ` It has ${counted(frames, 'frame')}, counted from 0.` : '';
  return `${counted(initial.count, 'disc')} of radius ${sizes}, in a box of ${brief(box.width)} by ${brief(box.height)}.${rest}`;
}

class Opener {
  private readonly panel = find<HTMLFormElement>('#file-panel');
  private readonly reopen = find('#file-settings');
  private file?: File;
  /** Counts the readings, so that a slow one does not overtake a later one. */
  private turn = 0;

  constructor(
    private readonly play: PlayView,
    private readonly showPlay: () => Promise<void>,
  ) {
    this.panel.onsubmit = (event) => {
      event.preventDefault();
      void this.readAgain();
    };
    find('.close', this.panel).onclick = () => (this.panel.hidden = true);
    this.reopen.onclick = () => (this.panel.hidden = !this.panel.hidden);
    play.onStart = ({ file }) => {
      this.reopen.hidden = !file || file !== this.file?.name;
      if (this.reopen.hidden) this.panel.hidden = true;
    };
  }

  async take([file, ...others]: File[]): Promise<void> {
    if (!file) return;
    dismiss('error', 'link', 'same', 'file');
    const notes =
      others.length > 0
        ? [
            `One file opens at a time: ${file.name} does, and not the other ${counted(others.length, 'file')}.`,
          ]
        : [];
    try {
      const reading = await this.read(file, {});
      if (!reading) return;
      if (reading.frames === undefined) this.file = undefined;
      else this.show(file, reading, true);
      this.reopen.hidden = this.panel.hidden = !this.file;
      if (reading.recipe.checkpoint) notes.push(this.noteOnMethod());
    } catch (error) {
      // Only where a field could help. Anything else leaves the panel to the file before.
      if (/--columns|overlap|radius/.test(messageOf(error))) this.showFault(file, error, true);
      else complain(inPageWords(messageOf(error)));
    }
    if (notes.length > 0) notify('file', notes.join(' '));
  }

  private noteOnMethod(): string {
    const { lanes, settings } = this.play.player.run!;
    return (
      `The run goes on from step ${grouped(settings.step)}, with the method "${METHOD_NAMES[lanes[0].method]}". ` +
      'A checkpoint does not hold its method: only the name that this page gives a stochastic one says so.'
    );
  }

  private async readAgain(): Promise<void> {
    const file = this.file!;
    try {
      const given = [...new FormData(this.panel)].filter(([, text]) => String(text).trim());
      const choices = given.map(([label, text]) => [
        label,
        label in NUMBERS ? typedNumber(String(text), { label, ...NUMBERS[label] }) : text,
      ]);
      const reading = await this.read(file, Object.fromEntries(choices));
      if (reading) this.show(file, reading);
    } catch (error) {
      this.showFault(file, error);
    }
  }

  /** The view that is open stays until the file's run has started. */
  private async read(file: File, choices: FileChoices): Promise<Reading | undefined> {
    const turn = ++this.turn;
    const reading = await inWorker((worker) => worker.read(file, choices));
    if (turn !== this.turn) return undefined;
    const { recipe } = reading;
    // The events of a scene that the page has saved are a visitor's. Those of any other are the scene's own.
    const saved = file.name.startsWith(SCENE_FILE.replace('.json', '')) ? guessActs(recipe) : undefined;
    const planFor = ({ methods, ...plan }: Plan): Plan => ({
      ...plan,
      ...takeActs(saved?.recipe ?? recipe, saved?.acts),
      methods: recipe.checkpoint ? methodsFor(file.name, methods) : methods,
    });
    let refusal: unknown;
    if (!(await this.play.change(planFor, { refused: (error) => (refusal = error) }))) throw refusal;
    await this.showPlay();
    return reading;
  }

  private show(file: File, { frames, remarks }: Reading, isNew = false): void {
    const run = this.play.player.run!;
    const { box, radii } = run.settings;
    const found: Record<string, string> = {
      radius: radii.smallest === radii.largest ? brief(radii.mean) : 'as read',
      width: brief(box.width),
      height: brief(box.height),
      frame: '0',
      temperature: brief(run.initial.temperature),
    };
    this.begin(file, isNew);
    for (const input of findAll<HTMLInputElement>('input', this.panel))
      input.placeholder = found[input.name] ?? input.placeholder;
    setText(find('#file-summary'), `${file.name}: ${summaryOf(run, frames!)}`);
    const sentences = remarks.map((remark) => inPageWords(remark.replace(file.name, 'It')));
    find('#file-remarks').replaceChildren(sentences.join(' '));
  }

  private showFault(file: File, error: unknown, isNew = false): void {
    this.begin(file, isNew);
    setText(find('#file-summary'), `${file.name} is not open yet.`);
    find('#file-remarks').replaceChildren(element('span', { role: 'alert' }, inPageWords(messageOf(error))));
    const suggested = /--columns (\S*[,=]\S*?)[.,]?(\s|$)/.exec(messageOf(error))?.[1];
    const columns = find<HTMLInputElement>('[name=columns]', this.panel);
    if (suggested && !columns.value) columns.value = suggested;
  }

  private begin(file: File, isNew: boolean): void {
    if (isNew) this.panel.reset();
    [this.file, this.panel.hidden] = [file, false];
  }
}

export function connectOpening(play: PlayView, showPlay: () => Promise<void>): void {
  const opener = new Opener(play, showPlay);
  const picker = find<HTMLInputElement>('#picker');
  find('#open').onclick = () => picker.click();
  picker.onchange = () => {
    void opener.take([...picker.files!]);
    picker.value = ''; // so that the same file can be opened again
  };

  const showDropping = (on: boolean): boolean => document.body.classList.toggle('dropping', on);
  addEventListener('dragover', (event) => {
    if (showDropping(event.dataTransfer!.types.includes('Files'))) event.preventDefault();
  });
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? showDropping(false));
  addEventListener('drop', (event) => {
    const files = [...event.dataTransfer!.files];
    if (files.length > 0) event.preventDefault();
    showDropping(false);
    void opener.take(files);
  });
}
