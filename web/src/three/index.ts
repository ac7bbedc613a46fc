export { EffectLoader } from './loader.js';
export { Particles, type ParticlesOptions, type SpawnOptions, type StartOptions } from './particles.js';
export { WorldView } from './world-view.js';
