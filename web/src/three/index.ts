export { Particles, type ParticlesOptions, type StartOptions } from './particles.js';
