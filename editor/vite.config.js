import { defineConfig } from 'vite';

// The browser itself then refuses anything from outside, and any script that a file might smuggle in.
const policy = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  // Under the development server, the package carries its WebAssembly in a data: URI.
  "connect-src 'self' data:",
].join('; ');

const contentSecurityPolicy = {
  name: 'content-security-policy',
  transformIndexHtml: () => [{ tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: policy } }],
};

export default defineConfig({
  base: './',
  plugins: [contentSecurityPolicy],
  resolve: { dedupe: ['three'] },
  server: { fs: { allow: ['.', '../web/dist', '../effects', '../src/shader', '../docs/images/gallery'] } },
  build: {
    target: 'es2022',
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
    rollupOptions: {
      // React libraries carry "use client", which means nothing to a static site.
      onwarn: (warning, warn) => warning.code === 'MODULE_LEVEL_DIRECTIVE' || warn(warning),
    },
  },
});
