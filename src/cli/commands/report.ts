import { report, reportMarkdown } from '../../node.js';
import { EXIT } from '../errors.js';
import { adapterFlag, jsonFlag } from '../flags.js';
import { Progress } from '../progress.js';
import type { Subcommand } from './subcommand.js';

export const reportCommand: Subcommand<{ adapter?: string; json?: boolean }> = {
  name: 'report',
  summary: 'check and time this GPU, and print Markdown for an issue',
  flags: () => [adapterFlag(), jsonFlag()],

  async action({ adapter, json }, terminal) {
    const progress = new Progress(terminal.host.stderr, 'parts');
    const result = await report({
      adapter,
      onPart: (_, done, total) => progress.update(done, total),
    }).finally(() => progress.hide());
    await (json ? terminal.printJson(result) : terminal.printLines([reportMarkdown(result).trimEnd()]));
    return result.same ? EXIT.done : EXIT.failed;
  },
};
