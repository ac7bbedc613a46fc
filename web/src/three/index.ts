export { collideWith } from './collider.js';
export { Particles, type ParticlesOptions, type StartOptions } from './particles.js';
export { WorldView } from './world-view.js';
