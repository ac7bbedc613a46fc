import { call } from './engine.js';
import { bytesOf, flattenNumbers } from './flatten.js';
import type { Vector } from './types.js';

/** At a distance d it gives `color * (1 - (d / range)²)²`, and nothing beyond its range. */
export interface PointLight {
  readonly position: Vector;
  readonly range: number;
  /** Linear light, with no upper limit. */
  readonly color: Vector;
  /** Also divide it by d², as a physically based renderer does. */
  readonly inverseSquare?: boolean;
}

/**
 * The share of fog at a depth z along the view is `1 - exp(-(density * z)²)` if `density` is above 0, and otherwise grows evenly
 * from `near` to `far`. All zero is no fog.
 */
export interface Fog {
  /** sRGB. */
  readonly color: Vector;
  readonly near: number;
  readonly far: number;
  readonly density: number;
}

/** Light falls on the draws that have the `light` module, and fog acts on every draw. The lights' colours are linear. */
export interface Lighting {
  readonly ambient: Vector;
  /** `direction` points at the sun. */
  readonly sun: { readonly direction: Vector; readonly color: Vector };
  /** At most eight. */
  readonly points: readonly PointLight[];
  readonly fog: Fog;
}

/** What you leave out takes the default: a warm, high sun, blue ambient light, no point lights and no fog. */
export type LightingOptions = Partial<Omit<Lighting, 'fog'>> & { readonly fog?: Partial<Fog> };

/** For `world_set_lighting`, which measures places from the world's origin. @internal */
export function flattenLighting(options: LightingOptions, origin: Vector): [Uint8Array, number] {
  const { lighting: daylight } = call('daylight') as { lighting: Lighting };
  const { ambient = daylight.ambient, sun = daylight.sun, points = [] } = options;
  const { color = daylight.fog.color, near = 0, far = near, density = 0 } = options.fog ?? {};
  const numbers = Float32Array.of(
    ...flattenNumbers('ambient', ambient),
    ...flattenNumbers('sun.direction', sun.direction),
    ...flattenNumbers('sun.color', sun.color),
    ...flattenNumbers('fog.color', color),
    ...[near, far, density],
    ...points.flatMap((light) => [
      ...flattenNumbers("a light's position", light.position).map((place, axis) => place - (origin[axis] ?? 0)),
      light.range,
      ...flattenNumbers("a light's color", light.color),
      Number(light.inverseSquare ?? false),
    ]),
  );
  return [bytesOf(numbers), points.length];
}

/** Reads an array of `mote_point_light`. @internal */
export function unpackLights({ buffer }: Uint8Array): PointLight[] {
  const numbers = new Float32Array(buffer);
  return Array.from({ length: numbers.length / 8 }, (_, index) => {
    const [x = 0, y = 0, z = 0, range = 0, red = 0, green = 0, blue = 0, inverseSquare] = numbers.subarray(8 * index);
    return { position: [x, y, z], range, color: [red, green, blue], inverseSquare: Boolean(inverseSquare) };
  });
}
