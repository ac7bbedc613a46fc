// The type of an effect that is imported with `mote-particles/vite`. Name `mote-particles/client` in tsconfig's `types`.

declare module '*.mote.json?effect' {
  const effect: import('mote-particles').BundledEffect;
  export default effect;
}

// TypeScript uses this one only with `resolveJsonModule` off.
declare module '*.mote.json' {
  const effect: import('mote-particles').BundledEffect;
  export default effect;
}
