/** x, y and z; or red, green and blue, as sRGB from 0 to 1. */
export type Vector = readonly [number, number, number];

/** 8-bit sRGB red, green, blue and alpha, not premultiplied; top row first. An `ImageData` is one. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

export interface Camera {
  readonly position: Vector;
  readonly target: Vector;
  /** `[0, 1, 0]` by default. */
  readonly up?: Vector;
  /** The vertical field of view in degrees; 45. */
  readonly fov?: number;
  /** If above 0, the view is parallel and this many units high. */
  readonly height?: number;
  /** Width over height; 16 / 9. */
  readonly aspect?: number;
  /** The nearest depth that shows; 0.01. */
  readonly near?: number;
  /** The farthest depth that shows; endless. */
  readonly far?: number;
}

export interface Transform {
  /** The origin by default. */
  readonly position?: Vector;
  /** A quaternion, x y z w; no turn by default. */
  readonly rotation?: readonly [number, number, number, number];
  /** Uniform; 1. */
  readonly scale?: number;
}

export interface Box {
  readonly min: Vector;
  readonly max: Vector;
}
