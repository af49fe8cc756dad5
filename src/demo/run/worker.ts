// The tasks, behind messages.
import { expose, proxy, transfer } from 'comlink';
import { tasks, type Tasks } from './tasks.js';

const buffersOf = (columns: object): ArrayBuffer[] => [
  ...new Set(Object.values(columns).flatMap((column) => column?.buffer ?? [])),
];

const remote: Tasks = {
  ...tasks,

  async build(...given) {
    const start = await tasks.build(...given);
    return transfer(start, buffersOf(start.checkpoints));
  },

  async drive(...given) {
    const driver = await tasks.drive(...given);
    const read = driver.frame.bind(driver);
    driver.frame = (wants) => read(wants).then((frame) => transfer(frame, buffersOf(frame)));
    return proxy(driver);
  },
};

expose(remote);
