const texts = import.meta.glob<string>('../../../effects/*.mote.json', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const bundledEffects = Object.entries(texts).map(([path, text]) => ({
  name: path.slice(path.lastIndexOf('/') + 1),
  text,
}));
