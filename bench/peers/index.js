// A peer's module has `open(pace)`, which gives its `version` and `time(start, pace)`.

export const PEERS = {
  cuda: { title: 'CUDA yardstick', backend: 'gpu', mostDiscs: Infinity, load: () => import('./cuda.js') },
  native: { title: 'C yardstick', backend: 'cpu', mostDiscs: 1_000_000, load: () => import('./native.js') },
  rapier: { title: 'Rapier', backend: 'cpu', mostDiscs: 100_000, load: () => import('./rapier.js') },
  box2d: { title: 'Box2D', backend: 'cpu', mostDiscs: 100_000, load: () => import('./box2d.js') },
  lammps: { title: 'LAMMPS', backend: 'cpu', mostDiscs: 100_000, load: () => import('./lammps.js') },
};

export const openPeer = async (name, pace) => (await PEERS[name].load()).open(pace);
