/** Takes pictures of an effect off screen. */
import type { Camera } from 'mote-particles';
import { WebGLRenderer } from 'three';
import { createCamera } from './camera';
import { Stage, type Take } from './stage';

export interface Shoot extends Take {
  camera: Camera;
  width: number;
  height: number;
  transparent: boolean;
  /** One for each cell, in order. */
  times: number[];
  columns: number;
}

/** Added light has colour beyond its alpha, which a PNG cannot hold. Raising alpha to it is exact over black. */
function straighten(pixels: Uint8ClampedArray): void {
  for (let index = 0; index < pixels.length; index += 4) {
    const [red = 0, green = 0, blue = 0, stored = 0] = pixels.subarray(index, index + 4);
    const alpha = Math.max(red, green, blue, stored);
    if (alpha > 0) pixels.set([(red * 255) / alpha, (green * 255) / alpha, (blue * 255) / alpha, alpha], index);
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

const breathe = () => new Promise((resolve) => setTimeout(resolve));

async function drawCells(shoot: Shoot, renderer: WebGLRenderer, stage: Stage): Promise<Blob> {
  const { width, height, times, columns, transparent } = shoot;
  const camera = createCamera(shoot.camera, width / height);
  const sheet = new OffscreenCanvas(width * columns, height * Math.ceil(times.length / columns));
  const context = sheet.getContext('2d', { willReadFrequently: true });
  renderer.setSize(width, height, false);
  stage.transparent = transparent;
  stage.start(shoot, camera);
  for (const [cell, time] of times.entries()) {
    do await breathe();
    while (!stage.advance(time, camera, 30));
    renderer.render(stage.scene, camera);
    const picture = readPicture(renderer.getContext(), width, height);
    if (transparent) straighten(picture.data);
    context?.putImageData(picture, (cell % columns) * width, Math.floor(cell / columns) * height);
  }
  return sheet.convertToBlob();
}

/** A PNG of the cells, from the top left. */
export async function photograph(shoot: Shoot): Promise<Blob> {
  const renderer = new WebGLRenderer({ alpha: true });
  const stage = new Stage();
  try {
    return await drawCells(shoot, renderer, stage);
  } finally {
    stage.dispose();
    renderer.dispose();
    renderer.forceContextLoss();
  }
}
