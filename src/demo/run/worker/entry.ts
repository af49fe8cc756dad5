// The worker's script: its calls behind messages, with large arrays moved and not copied.
import { expose, proxy, transfer } from 'comlink';
import { calls, type WorkerCalls } from './calls.js';
import { passErrorsWhole } from './errors.js';

const buffersOf = (columns: object): ArrayBuffer[] => [
  ...new Set(Object.values(columns).flatMap((column) => column?.buffer ?? [])),
];

const remote: WorkerCalls = {
  ...calls,

  async build(...given) {
    const start = await calls.build(...given);
    return transfer(start, buffersOf(start.checkpoints));
  },

  async simulate(...given) {
    const simulation = await calls.simulate(...given);
    const read = simulation.frame.bind(simulation);
    simulation.frame = (wants) => read(wants).then((frame) => transfer(frame, buffersOf(frame)));
    return proxy(simulation);
  },
};

passErrorsWhole();
expose(remote);
