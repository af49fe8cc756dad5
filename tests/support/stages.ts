// Every shader that is a stage. Only stages link alone.
const sources = import.meta.glob('../../shaders/**/*.wgsl', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const modules = import.meta.glob('../../shaders/**/*.wgsl', { import: 'default' });

export const allStages = () =>
  Promise.all(
    Object.keys(sources)
      .filter((path) => /@compute|@vertex/.test(sources[path]))
      .map((path) => modules[path]()),
  );
