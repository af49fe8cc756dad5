// Opening a file, by the button or by dropping it, and the panel that shows what was read and lets it be read otherwise.
import { JostleError } from '../../index.js';
import { newId, type RunStorage } from '../history/storage.js';
import type { FileChoices } from '../link/recipe.js';
import type { PlayView } from '../play/view.js';
import type { Run } from '../run/run.js';
import { inWorker } from '../run/worker/start.js';
import { element, find, findAll, setText } from '../ui/dom.js';
import { brief, counted, messageOf } from '../ui/format.js';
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
  /** The last file that was read. The storage has it too, if the browser lets it. */
  private last?: { id: string; file: File };
  /** Of the file that the panel shows. */
  private shownId?: string;
  /** Counts the readings, so that a slow one does not overtake a later one. */
  private turn = 0;

  constructor(
    private readonly play: PlayView,
    private readonly storage: RunStorage,
    private readonly showPlay: () => Promise<void>,
  ) {
    this.panel.onsubmit = (event) => {
      event.preventDefault();
      this.readAgain().catch((error: unknown) => this.showFault(error));
    };
    find('.close', this.panel).onclick = () => this.show(false);
    this.reopen.onclick = () => this.show(!!this.panel.hidden);
    play.onStart = ({ reading }) => this.show(!this.panel.hidden && reading?.id === this.shownId);
  }

  async take([file, ...others]: File[]): Promise<void> {
    if (!file) return;
    dismiss('error', 'link', 'same', 'file');
    this.show(false);
    const id = newId();
    await this.read(id, file, {}).catch((error: unknown) => {
      if (this.last?.id !== id) return complain(inPageWords(messageOf(error)));
      this.fill(id, `${file.name} is not open yet.`);
      this.showFault(error);
    });
    const rest = counted(others.length, 'file');
    if (others.length > 0)
      notify('file', `One file opens at a time: ${file.name} does, and not the other ${rest}.`);
  }

  private async readAgain(): Promise<void> {
    const id = this.shownId!;
    const given = [...new FormData(this.panel)].filter(([, text]) => String(text).trim());
    const choices = given.map(([label, text]) => [
      label,
      label in NUMBERS ? typedNumber(String(text), { label, ...NUMBERS[label] }) : text,
    ]);
    const file = this.last?.id === id ? this.last.file : await this.storage.recallFile(id);
    if (!file) throw new Error('The browser no longer has this file: open it again.');
    await this.read(id, file, Object.fromEntries(choices));
  }

  /** The view that is open stays until the file's run has started. A file that the panel could help becomes `last`. */
  private async read(id: string, file: File, choices: FileChoices): Promise<void> {
    const turn = ++this.turn;
    const link = await inWorker((worker) => worker.read(file, choices, id)).catch((error: unknown) => {
      if (error instanceof JostleError && error.key === 'columns') this.last = { id, file };
      throw error;
    });
    if (turn !== this.turn) return;
    const { recipe, acts = [], methods = ['grid'] } = link;
    if (recipe.reading) {
      this.last = { id, file };
      void this.storage.storeFile(id, file);
    }
    let refusal: unknown;
    const hasPlace = link.step !== undefined || link.paused;
    const started = await this.play.change(({ backend }) => ({ recipe, acts, methods, backend }), {
      link: hasPlace ? link : undefined,
      refused: (error) => (refusal = error),
    });
    if (!started) throw refusal;
    await this.showPlay();
    this.show(true);
  }

  /** The panel as it is for the run on show. */
  private show(isOpen: boolean): void {
    const { run } = this.play.player;
    const { file = '', reading } = run?.recipe ?? {};
    this.reopen.hidden = !reading;
    this.panel.hidden = !reading || !isOpen;
    if (!run || !reading) return;
    const { box, radii } = run.settings;
    this.fill(reading.id, `${file}: ${summaryOf(run, reading.frames)}`, reading.choices, {
      radius: radii.smallest === radii.largest ? brief(radii.mean) : 'as read',
      width: brief(box.width),
      height: brief(box.height),
      temperature: brief(run.initial.temperature),
    });
    const sentences = reading.remarks.map((remark) => inPageWords(remark.replace(file, 'It')));
    find('#file-remarks').replaceChildren(sentences.join(' '));
  }

  private fill(
    id: string,
    summary: string,
    choices: FileChoices = {},
    found: Record<string, string> = {},
  ): void {
    this.shownId = id;
    setText(find('#file-summary'), summary);
    for (const field of findAll<HTMLInputElement>('[name]', this.panel)) {
      field.value = String(choices[field.name as keyof FileChoices] ?? '');
      if (field.name in NUMBERS) field.placeholder = found[field.name] ?? '';
    }
  }

  private showFault(error: unknown): void {
    this.panel.hidden = false;
    find('#file-remarks').replaceChildren(element('span', { role: 'alert' }, inPageWords(messageOf(error))));
    const suggested = error instanceof JostleError && error.fix?.columns;
    const columns = find<HTMLInputElement>('[name=columns]', this.panel);
    if (suggested && !columns.value) columns.value = String(suggested);
  }
}

export function connectOpening(play: PlayView, storage: RunStorage, showPlay: () => Promise<void>): void {
  const opener = new Opener(play, storage, showPlay);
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
