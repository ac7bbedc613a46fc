/** Takes pictures of an effect off screen. */
import type { Camera } from 'mote-particles';
import { WebGLRenderer } from 'three';
import type { ParameterValues } from '../state/playback';
import { createCamera } from './camera';
import { Screen } from './screen';
import { Stage, type Take } from './stage';
import { webglKit } from './webgl';

export interface Shoot extends Take {
  parameters: ParameterValues;
  camera: Camera;
  width: number;
  height: number;
  transparent: boolean;
  /** One for each cell, in order. */
  times: number[];
  columns: number;
  /** Stops the work, and makes it reject. */
  signal?: AbortSignal;
  /** Hears how many cells are drawn. */
  onProgress?: (cells: number) => void;
}

/** Added light has colour beyond its alpha, which a PNG cannot hold. Raising alpha to it is exact over black. */
function straighten(pixels: Uint8ClampedArray): void {
  for (let index = 0; index < pixels.length; index += 4) {
    const alpha = Math.max(pixels[index] ?? 0, pixels[index + 1] ?? 0, pixels[index + 2] ?? 0, pixels[index + 3] ?? 0);
    if (alpha === 0) continue;
    for (let channel = index; channel < index + 3; channel++) pixels[channel] = ((pixels[channel] ?? 0) * 255) / alpha;
    pixels[index + 3] = alpha;
  }
}

function readPicture(gl: WebGLRenderingContext | WebGL2RenderingContext, width: number, height: number): ImageData {
  const rowSize = width * 4;
  const upsideDown = new Uint8Array(rowSize * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, upsideDown);
  const picture = new ImageData(width, height);
  for (let row = 0; row < height; row++) {
    picture.data.set(upsideDown.subarray(row * rowSize, (row + 1) * rowSize), (height - 1 - row) * rowSize);
  }
  return picture;
}

async function breathe(signal: AbortSignal | undefined): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  signal?.throwIfAborted();
}

const breathMilliseconds = 30;

async function drawCells(shoot: Shoot, renderer: WebGLRenderer, screen: Screen, stage: Stage): Promise<Blob> {
  const { width, height, times, columns, transparent, signal } = shoot;
  const gl = renderer.getContext();
  renderer.setSize(width, height, false);
  // A browser makes the canvas smaller than was asked, and says nothing.
  if (gl.drawingBufferWidth !== width || gl.drawingBufferHeight !== height)
    throw new Error(`this browser cannot draw ${width} × ${height} pixels at once`);
  const camera = createCamera(shoot.camera, width / height);
  const sheet = new OffscreenCanvas(width * columns, height * Math.ceil(times.length / columns));
  const context = sheet.getContext('2d', { willReadFrequently: true });
  stage.transparent = transparent;
  stage.take = shoot;
  stage.player?.setParameters(shoot.parameters);
  stage.player?.setCamera({ ...shoot.camera, aspect: width / height });
  for (const [cell, time] of times.entries()) {
    do await breathe(signal);
    while (stage.player?.seek(time, breathMilliseconds) === false);
    screen.draw(stage, camera);
    const picture = readPicture(gl, width, height);
    if (gl.isContextLost()) throw new Error('the graphics card gave up on it');
    if (transparent) straighten(picture.data);
    context?.putImageData(picture, (cell % columns) * width, Math.floor(cell / columns) * height);
    shoot.onProgress?.(cell + 1);
  }
  return sheet.convertToBlob();
}

/** A PNG of the cells, from the top left. */
export async function photograph(shoot: Shoot): Promise<Blob> {
  const renderer = new WebGLRenderer({ alpha: true });
  renderer.setClearAlpha(0);
  const kit = webglKit(renderer);
  const [screen, stage] = [new Screen(kit), new Stage(kit)];
  try {
    return await drawCells(shoot, renderer, screen, stage);
  } finally {
    stage.dispose();
    screen.dispose();
    renderer.forceContextLoss();
  }
}
