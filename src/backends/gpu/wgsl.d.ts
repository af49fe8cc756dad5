declare module '*.wgsl' {
  const shader: import('./layout.js').Shader;
  export default shader;
}
