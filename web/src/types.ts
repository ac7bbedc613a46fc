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
  /** Default: `[0, 1, 0]`. */
  readonly up?: Vector;
  /** The vertical field of view in degrees. Default: 45. */
  readonly fov?: number;
  /** If above 0, the view is parallel and this many units high. */
  readonly height?: number;
  /** Width over height. Default: 16 / 9. */
  readonly aspect?: number;
  /** The nearest depth that shows. Default: 0.01. */
  readonly near?: number;
  /** The farthest depth that shows. Default: no limit. */
  readonly far?: number;
}

export interface Transform {
  /** Default: `[0, 0, 0]`. */
  readonly position?: Vector;
  /** A quaternion, x y z w. Default: no rotation. */
  readonly rotation?: readonly [number, number, number, number];
  /** The same along every axis. A negative scale also mirrors. Default: 1. */
  readonly scale?: number;
}

export interface Box {
  readonly min: Vector;
  readonly max: Vector;
}
