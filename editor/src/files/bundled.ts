import { baseName } from '../model/assets';
import { blankEffect } from '../model/starters';
import { stemOf } from './save';

const texts = import.meta.glob<string>('../../../effects/*.mote.json', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const clips = import.meta.glob<string>('../../../docs/images/gallery/*.webp', { import: 'default', eager: true });

export interface BundledEffect {
  name: string;
  text: string;
  /** The URL of its moving picture. */
  clip: string | undefined;
}

export const bundledEffects = Object.entries(texts).map(([path, text]): BundledEffect => {
  const name = baseName(path);
  return { name, text, clip: clips[`../../../docs/images/gallery/${stemOf(name)}.webp`] };
});

export const newEffect: BundledEffect = { name: 'untitled.mote.json', text: blankEffect, clip: undefined };
