// The component and the hook, under Vite's server, where React's StrictMode runs every effect twice.

import assert from 'node:assert/strict';
import { after, afterEach, before, describe, test } from 'node:test';
import { launch, open } from './support/browser.js';
import { burst } from './support/effects.js';
import { pageWith, useProject } from './support/project.js';

const SQUARE = burst(
  1,
  {
    init: [{ type: 'size', value: 2 }],
    update: [{ type: 'tint', value: ['red', 1, 0] }],
    draw: { texture: 'builtin:square' },
  },
  { parameters: { red: 0 } },
);
const FLASH = burst(1, { init: [{ type: 'life', value: 0.25 }] });

/** It imports only the React entry, which must find the engine by itself. `show(props)` mounts the component. */
const MAIN = `
  import { Canvas } from '@react-three/fiber';
  import { Particles, useParticleEffect } from 'mote-particles/react';
  import { Component, createElement as h, StrictMode, Suspense } from 'react';
  import { createRoot } from 'react-dom/client';

  class Boundary extends Component {
    state = {};
    static getDerivedStateFromError = (error) => ({ error });
    render = () => (this.state.error ? h('group', { name: this.state.error.message }) : this.props.children);
  }

  const root = createRoot(document.getElementById('root'));
  const onCreated = (state) => (window.three = state);
  const ref = (object) => void (window.particles = object);
  let time = 0;

  Object.assign(window, {
    useParticleEffect,
    show: (props, key) => root.render(h(StrictMode, null, h(Canvas, { onCreated, frameloop: 'never', flat: true },
      h(Boundary, { key }, h(Suspense, { fallback: h('group', { name: 'waiting' }) }, props && h(Particles, { ref, ...props })))))),
    names: () => window.three?.scene.children.map(({ name }) => name).join(),
    /** Draws a frame, and gives the red and green in the middle. */
    frame(dt = 0.1) {
      three.advance((time += dt));
      const gl = three.gl.getContext();
      const pixel = new Uint8Array(4);
      gl.readPixels(gl.drawingBufferWidth / 2, gl.drawingBufferHeight / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return pixel.slice(0, 2).join();
    },
  });`;

describe('in React', () => {
  const { run, write, typeErrors, develop } = useProject('three', '@types', 'react', 'react-dom', '@react-three');
  let browser, server, page;
  const until = (condition) => page.waitForFunction(condition, null, { polling: 50 });
  const show = (props, key) => page.evaluate(([props, key]) => window.show(props, key), [props, key]);

  before(async () => {
    write('index.html', pageWith('main.js', '<style>#root { height: 48px }</style>'));
    write('main.js', MAIN);
    write('public/square.mote.json', SQUARE);
    write('public/flash.mote.json', FLASH);
    [browser, server] = await Promise.all([launch(), develop()]);
    page = await open(browser, server.url);
    await until('window.show');
  });
  afterEach(async () => {
    await show(null);
    await until('!window.particles');
  });
  after(() => Promise.all([browser?.close(), server?.close()]));

  test('it suspends until the effect has come, fetches it once, and plays one instance', async () => {
    const requests = [];
    await page.route('**/square.mote.json', (route) => requests.push(route));
    await show({ effect: '/square.mote.json', name: 'square' });
    await until('names() === "waiting"');
    await page.unroute('**/square.mote.json');
    await until('names() === "square"');
    assert.equal(await page.evaluate('frame()'), '0,255');
    assert.equal(await page.evaluate('particles.world.stats().instances'), 1);
    assert.equal(
      await page.evaluate(
        'performance.getEntriesByType("resource").filter(({ name }) => name.includes("square")).length',
      ),
      1,
    );
  });

  test('props change the playing instance', async () => {
    await show({ effect: '/square.mote.json', parameters: { red: 1 } });
    await until('window.particles && frame() === "255,255"');
    const id = await page.evaluate('particles.instance.id');
    await show({ effect: '/square.mote.json' });
    await until('frame() === "0,255"');
    await show({ effect: '/square.mote.json', position: [3, 0, 0], timeScale: 2 });
    await until('particles.position.x === 3');
    const elapsed = '((before) => (frame(), particles.instance.info().time - before))(particles.instance.info().time)';
    assert.equal((await page.evaluate(elapsed)).toFixed(3), '0.200');
    assert.deepEqual(await page.evaluate('particles.instance.transform().position'), [3, 0, 0]);
    await show({ effect: '/square.mote.json', paused: true });
    await until(`${elapsed} === 0`);
    assert.equal(await page.evaluate('particles.instance.id'), id);
  });

  test('onEnd is called once, and unmounting frees all that it took', async () => {
    await page.evaluate('window.ends = 0, show({ effect: "/flash.mote.json", onEnd: () => ends++ })');
    await until('window.particles');
    assert.deepEqual(await page.evaluate('[1, 2, 3, 4, 5].map(() => (frame(), ends))'), [0, 0, 1, 1, 1]);
    assert.ok(await page.evaluate('three.gl.info.memory.geometries > 0'));
    await show(null);
    await until('three.gl.info.memory.geometries === 0');
  });

  test('a failure goes to the error boundary, and can be cleared', async () => {
    await show({ effect: '/late.mote.json' }, 'first');
    await until('/cannot read .*late.mote.json/.test(names())');
    await page.route('**/late.mote.json', (route) => route.fulfill({ body: SQUARE }));
    await page.evaluate('useParticleEffect.clear("/late.mote.json")');
    await show({ effect: '/late.mote.json' }, 'second');
    await until('window.particles && frame() === "0,255"');
  });

  test('a server renders the page, and loads nothing', () => {
    write(
      'server.js',
      `
      import { Canvas } from '@react-three/fiber';
      import { Effect } from 'mote-particles';
      import { Particles, useParticleEffect } from 'mote-particles/react';
      import { createElement as h, Suspense } from 'react';
      import { renderToString } from 'react-dom/server';

      Effect.load = () => process.exit(1);
      useParticleEffect.preload('/square.mote.json');
      const Title = () => useParticleEffect('/square.mote.json').name;
      console.log(renderToString([
        h(Suspense, { key: 1, fallback: 'Loading' }, h(Title)),
        h(Canvas, { key: 2 }, h(Particles, { effect: '/square.mote.json' })),
      ]));`,
    );
    assert.match(run(process.execPath, 'server.js'), /Loading.*<canvas/s);
  });

  test('its types take good props, and catch a mistake', () => {
    write(
      'app.tsx',
      `
      import { Particles, useParticleEffect } from 'mote-particles/react';
      export const Fire = () => <Particles effect={useParticleEffect('/a')} position={[0, 1, 0]} ref={(made) => made?.teleport()} />;
      // @ts-expect-error: a parameter is a number or a vector
      export const wrong = <Particles effect="/a" parameters={{ wind: 'strong' }} />;`,
    );
    assert.equal(typeErrors('app.tsx', { module: 'preserve', jsx: 'react-jsx', skipLibCheck: true }), '');
  });
});
