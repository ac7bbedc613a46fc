export { Particles, type ParticlesProps } from './particles.js';
export { useParticleEffect } from './use-particle-effect.js';
