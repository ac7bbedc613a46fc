export type { FileReader, ImageDecoder } from './assets.js';
export type { BoundAsset, Grid, MeshSource } from './bindings.js';
export type { Body, HeightBody, TriangleBody } from './body.js';
export type { Collider, Sweep } from './collider.js';
export { transformFromMatrix, turnUpTo, type Controls, type EmitterControls, type EventType } from './controls.js';
export { EffectDocument, type DocumentNode } from './document.js';
export {
  Effect,
  planBloom,
  schema,
  type CompileOptions,
  type Finish,
  type LoadOptions,
  type Parameter,
  type Preview,
} from './effect.js';
export { init } from './engine.js';
export { MoteError, type Problem } from './error.js';
export type { Batch, Frame, GpuRecords, View } from './frame.js';
export type { GpuStats, Simulate } from './gpu/connection.js';
export type { Gpu } from './gpu/device.js';
export { importEffects, importFormat, type Imported, type ImportOptions } from './import.js';
export type { Attribute, EmitOptions, Instance, InstanceInfo } from './instance.js';
export type { Fog, Lighting, LightingOptions, PointLight } from './lighting.js';
export type { Drawing, Material, MeshData, Shader, ShaderOptions, Sheet, TextureMap } from './material.js';
export type { PlayOptions } from './play.js';
export { Player, type PlayerOptions, type Since } from './player.js';
export type { EmitterCost, ParticleEvent, Stats } from './reports.js';
export { sheetMap, type SheetLayout } from './sheet.js';
export type { BundledEffect, EffectSource } from './source.js';
export type { BatchKind, Blend } from './tables.js';
export type { Box, Camera, Pixels, Transform, Vector } from './types.js';
export { World, type WorldOptions } from './world.js';
