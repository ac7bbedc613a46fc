/** Points are sized in pixels and all else in units. These keep particles as large when one becomes the other. */
import type { Camera } from 'mote-particles';
import { type Json, type JsonObject, numberAt, sameWord, textAt } from './json';
import { tidy } from './numbers';

/** The height of the picture in which pixels are counted, where the file gives none. */
const usualHeight = 720;

export function distanceOf({ position, target }: Camera): number {
  return Math.hypot(...position.map((x, axis) => x - (target[axis] ?? 0)));
}

/** How many units the picture's height covers at the camera's target, for each unit of distance to it. */
function heightPerDistance(camera: Camera): number {
  return camera.height ? camera.height / distanceOf(camera) : 2 * Math.tan(((camera.fov ?? 45) * Math.PI) / 360);
}

/** The fields with which a point of size 1 is one unit wide. */
export function unitPoint(camera: Camera): JsonObject {
  return { attenuation: tidy(usualHeight / heightPerDistance(camera), 3), reference_height: usualHeight };
}

export const isPoint = (draw: Json | undefined) => sameWord(textAt(draw, 'type'), 'point');

/** How many units wide a particle of size 1 is, when it is drawn in this way. */
export function unitsOf(draw: Json | undefined, camera: Camera): number {
  if (!isPoint(draw)) return 1;
  const distance = numberAt(draw, 'attenuation') || distanceOf(camera);
  return tidy((distance * heightPerDistance(camera)) / (numberAt(draw, 'reference_height') ?? usualHeight), 2);
}
