export { diffusionOf } from './measure/diffusion.js';
export type { Displacement } from './measure/displacement.js';
export type { Errors } from './measure/error-bars.js';
export type { FieldOptions, Fields } from './measure/fields.js';
export type { HistogramOptions, TypeOption } from './measure/histogram.js';
export type { Measurement } from './measure/measurement.js';
export type { PairCorrelation } from './measure/pair-correlation.js';
export type { SpeedOptions, Speeds } from './measure/speeds.js';
export * as theory from './measure/theory.js';
export type { AdapterSummary, DeviceOptions, GpuSource } from './backends/gpu/device.js';
export { openDevice } from './backends/choose.js';
export type { ExportTarget, ExportTargets } from './backends/gpu/export-targets.js';
export type { StageTime } from './backends/gpu/profile.js';
export type { StageWork } from './backends/gpu/work.js';
export { isCheckpoint } from './migrate/container.js';
export {
  readParticles,
  readSource,
  type ParticleFile,
  type ReadOptions,
  type SourceFile,
} from './io/read.js';
export { checkFileSize } from './io/size.js';
export { writeParticles, type WriteOptions } from './io/write.js';
export { BACKENDS, METHODS, type BackendName, type Method } from './core/methods.js';
export { JostleError, type ErrorCode, type Warning } from './core/errors.js';
export { LIMITS } from './core/limits.js';
export { RULES, type Rules } from './core/rules.js';
export { SCENE_VERSION } from './migrate/scene.js';
export { PALETTE, type ColorBy } from './render/palette.js';
export { createRenderer, type Renderer } from './render/renderer.js';
export type { Colors } from './render/colors.js';
export { mount, type MountOptions, type View } from './render/mount/mount.js';
export type { Camera, DrawOptions } from './render/options.js';
export { countDiscs } from './scene/particles.js';
export { presets, type PresetName } from './scene/presets/index.js';
export type { Preset, PresetOptions } from './scene/presets/preset.js';
export { parseScene } from './scene/schema.js';
export type {
  Boundary,
  Change,
  Conditions,
  Disc,
  DiscColumns,
  DiscUpdates,
  Edits,
  Emitter,
  Expectation,
  Fill,
  Inflow,
  Interaction,
  Obstacle,
  Roughness,
  ObstacleSettings,
  PointForce,
  Rectangle,
  Scene,
  SceneEvent,
  Sink,
  Vector,
  WallSettings,
} from './scene/schema.js';
export { withSettings, type SceneSettings } from './scene/settings.js';
export type { Images, Particles } from './scene/units.js';
export type { GpuOptions } from './backends/choose.js';
export { bench, type BenchOptions, type BenchResult, type BenchRun } from './compare/bench.js';
export type { BondOrder } from './simulation/results/bond-order.js';
export { checkCount, createSimulation, type SimulationOptions } from './simulation/create.js';
export type {
  Bond,
  Chain,
  Cohesion,
  ForceTable,
  LennardJones,
  Propulsion,
  Thermostat,
} from './scene/forces/schema.js';
export type { Bonds } from './scene/forces/bonds.js';
export type { Contacts } from './simulation/results/contact-forces.js';
export type { HitOptions, Hits } from './simulation/results/hits.js';
export { gpuInfo, type GpuInfo } from './simulation/info.js';
export type { Inspection } from './simulation/results/inspect.js';
export { createPairFinder, findPairs } from './pairs/find.js';
export type { PairFinder, PairOptions } from './pairs/finder.js';
export type { PointBuffers } from './pairs/buffers.js';
export type { Pairs, Points } from './pairs/points.js';
export { reportMarkdown } from './compare/report/markdown.js';
export { report, type Report, type ReportOptions } from './compare/report/report.js';
export type { Settings } from './simulation/results/settings.js';
export type { Simulation } from './simulation/simulation.js';
export { requiredLimits, type Source } from './simulation/source.js';
export { verify, type Difference, type Verdict, type VerifyOptions } from './compare/verify.js';
