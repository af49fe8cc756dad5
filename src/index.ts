export { diffusionOf } from './analysis/diffusion.js';
export type { Displacement } from './analysis/displacement.js';
export type { Errors } from './analysis/errors.js';
export type { FieldOptions, Fields } from './analysis/fields.js';
export type { HistogramOptions, TypeOption } from './analysis/histogram.js';
export type { Measurement } from './analysis/measurement.js';
export type { PairCorrelation } from './analysis/pair-correlation.js';
export type { SpeedOptions, Speeds } from './analysis/speeds.js';
export * as theory from './analysis/theory.js';
export type { AdapterSummary, DeviceOptions, GpuSource } from './gpu/device.js';
export { openDevice } from './simulation/backend.js';
export type { ExportTarget, ExportTargets } from './simulation/export.js';
export type { StageTime } from './gpu/profile.js';
export { isCheckpoint } from './io/checkpoint.js';
export {
  readParticles,
  readSource,
  type ParticleFile,
  type ReadOptions,
  type SourceFile,
} from './io/read.js';
export { checkFileSize } from './io/size.js';
export { writeParticles, type WriteOptions } from './io/write.js';
export { BACKENDS, METHODS, type BackendName, type Method } from './model/engine.js';
export { JostleError, type ErrorCode, type Warning } from './model/errors.js';
export { LIMITS } from './model/limits.js';
export { RULES, type Rules } from './model/rules.js';
export { PALETTE, type ColorBy } from './render/palette.js';
export { createRenderer, type Renderer } from './render/renderer.js';
export type { Camera, DrawOptions } from './render/options.js';
export { countDiscs } from './scene/particles.js';
export { presets, type PresetName } from './scene/presets/index.js';
export type { Preset, PresetOptions } from './scene/presets/preset.js';
export { parseScene, rulesOf } from './scene/schema.js';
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
export type { GpuOptions } from './simulation/backend.js';
export { bench, type BenchOptions, type BenchResult, type BenchRun } from './simulation/bench.js';
export type { BondOrder } from './simulation/bond-order.js';
export { checkCount, createSimulation, type SimulationOptions } from './simulation/create.js';
export type { Contacts } from './simulation/grains.js';
export type { HitOptions, Hits } from './simulation/hits.js';
export { gpuInfo, type GpuInfo } from './simulation/info.js';
export type { Inspection } from './simulation/inspect.js';
export { createPairFinder, findPairs, type PairOptions } from './simulation/pairs.js';
export type { PairFinder } from './simulation/pair-finder.js';
export type { PointBuffers } from './simulation/pair-buffers.js';
export type { Pairs, Points } from './pairs/points.js';
export { reportMarkdown } from './simulation/report/markdown.js';
export { report, type Report, type ReportOptions } from './simulation/report/report.js';
export type { Settings } from './simulation/settings.js';
export type { Simulation } from './simulation/simulation.js';
export { requiredLimits, type Source } from './simulation/source.js';
export { verify, type Difference, type Verdict, type VerifyOptions } from './simulation/verify.js';
