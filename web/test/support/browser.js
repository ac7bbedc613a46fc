import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { chromium } from 'playwright-core';
import sirv from 'sirv';

/** With these, a screenshot never comes. Read the canvas instead. */
const WEBGPU_FLAGS = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
];

/** The browser is CHROMIUM, or else `chromium` on the PATH. It draws in software. */
export function launch({ webgpu = false } = {}) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-quic',
      ...(webgpu ? WEBGPU_FLAGS : ['--disable-gpu-compositing', '--disable-gpu-rasterization']),
    ],
  });
}

/** Serves a folder's files as they are. */
export async function serve(folder) {
  const server = createServer(sirv(folder, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}/`, close };
}

/** Opens a page. Its `assertQuiet` fails if the page has thrown, or if it or WebGL has complained, since the last. */
export async function open(browser, url, viewport = { width: 64, height: 64 }) {
  const page = await browser.newPage({ viewport });
  const complaints = [];
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => {
    const aboutSpeed = /GPU stall due to ReadPixels|KHR_parallel_shader_compile/.test(message.text());
    if (['error', 'warning'].includes(message.type()) && !aboutSpeed) complaints.push(message.text());
  });
  await page.goto(url);
  return Object.assign(page, { assertQuiet: () => assert.deepEqual(complaints.splice(0), []) });
}
