/** Wire frames of the zones and colliders that have a simple shape. Each is built about y, then turned to its axis. */
import { Euler, MathUtils, Matrix4, Vector3 } from 'three';

/** A shape's fields. Those that are numeric have been evaluated, and a number fills all three components. */
export interface Measures {
  vectors: Partial<Record<string, Vector3>>;
  points: Vector3[];
  closed: boolean;
  /** How large to draw what has no size of its own. */
  scale: number;
}

export type Strip = Vector3[];

const quarters = [0, 90, 180, 270];

function around(degrees: number, radius: number, y = 0): Vector3 {
  const angle = (degrees * Math.PI) / 180;
  return new Vector3(radius * Math.cos(angle), y, -radius * Math.sin(angle));
}

function arc(radius: number, y = 0, from = 0, to = 360): Strip {
  return Array.from({ length: 65 }, (_, index) => around(from + ((to - from) * index) / 64, radius, y));
}

/** An arc that stands upright, `offset` from the axis in the direction of `degrees`. */
function meridian(degrees: number, radius: number, to = 360, offset = 0): Strip {
  return arc(radius, 0, 0, to).map(({ x, z }) => around(degrees, offset + x, -z));
}

export function box({ x, y, z }: Vector3): Strip[] {
  const face = (height: number) =>
    [45, 135, 225, 315, 45].map((degrees) => around(degrees, Math.SQRT1_2, height).multiply({ x, y, z }));
  const [bottom, top] = [face(-0.5), face(0.5)];
  return [bottom, top, ...bottom.slice(1).map((corner, index) => [corner, top[index + 1] ?? corner])];
}

function tube(bottom: [radius: number, y: number], top: [radius: number, y: number]): Strip[] {
  return [
    arc(...bottom),
    arc(...top),
    ...quarters.map((degrees) => [around(degrees, ...bottom), around(degrees, ...top)]),
  ];
}

function sphere(radius: number): Strip[] {
  return [arc(radius), meridian(0, radius), meridian(90, radius)];
}

function capsule(radius: number, length: number): Strip[] {
  const cap = (way: number) =>
    [0, 90].map((degrees) => meridian(degrees, radius, 180).map((point) => point.setY(way * (point.y + length / 2))));
  return [...tube([radius, -length / 2], [radius, length / 2]), ...cap(1), ...cap(-1)];
}

function cross(size: number): Strip[] {
  return [0, 1, 2].map((axis) => [-size, size].map((end) => new Vector3().setComponent(axis, end)));
}

function plane(size: number): Strip[] {
  const places = [-1, -0.5, 0, 0.5, 1].map((share) => share * size);
  return [
    ...places.map((x) => [new Vector3(x, 0, -size), new Vector3(x, 0, size)]),
    ...places.map((z) => [new Vector3(-size, 0, z), new Vector3(size, 0, z)]),
    [new Vector3(), new Vector3(0, size / 4, 0)],
  ];
}

function ring(inner: number, outer: number, from: number, to: number, copies: number): Strip[] {
  return Array.from({ length: Math.min(copies, 64) }, (_, copy) => {
    const [start, end] = [from + (360 * copy) / copies, to + (360 * copy) / copies];
    const [inside, outside] = [arc(inner, 0, start, end), arc(outer, 0, end, start)];
    return to - from >= 360 ? [inside, outside] : [[...inside, ...outside, around(start, inner)]];
  }).flat();
}

function stripsOf(type: string, { vectors, points, closed, scale }: Measures): Strip[] | undefined {
  const number = (key: string) => vectors[key]?.x ?? 0;
  const [radius, height, thickness] = [number('radius'), number('height'), number('thickness')];
  const size = vectors.size ?? new Vector3();
  const marker = () => cross(scale / 12);
  const centre = () => [...marker(), ...sphere(radius), ...sphere(number('kill_radius'))];
  const shapes: Record<string, (() => Strip[]) | undefined> = {
    point: marker,
    box: () => box(size),
    bounds: () => box(size),
    sphere: () => sphere(radius),
    hemisphere: () => [arc(radius), meridian(0, radius, 180), meridian(90, radius, 180)],
    circle: () => [arc(radius)],
    ring: () =>
      ring(number('inner_radius'), number('outer_radius'), number('arc'), vectors.arc?.y ?? 360, number('copies') || 1),
    line: () => [[vectors.start ?? new Vector3(), vectors.end ?? new Vector3()]],
    route: () => [[...points, ...points.slice(0, closed ? 1 : 0)]],
    cylinder: () => tube([radius, -height / 2], [radius, height / 2]),
    cone: () => tube([0, 0], [radius, height]),
    capsule: () => capsule(radius, number('length')),
    torus: () => [
      ...[radius - thickness, radius + thickness].map((edge) => arc(edge)),
      ...quarters.map((degrees) => meridian(degrees, thickness, 360, radius)),
    ],
    plane: () => plane(scale),
    attract: centre,
    vortex: () => [arc(scale / 6), [around(0, 0, -scale / 2), around(0, 0, scale / 2)]],
  };
  return shapes[type === 'orbit' || type === 'gather' ? 'vortex' : type]?.();
}

/** Angle 0 lies along +x, or along +y when the axis is x. */
function frameOf(axis = new Vector3(0, 1, 0), center = new Vector3()): Matrix4 {
  const y = axis.lengthSq() > 0 ? axis.clone().normalize() : new Vector3(0, 1, 0);
  const x = (Math.abs(y.x) > 0.999 ? new Vector3(0, 1, 0) : new Vector3(1, 0, 0)).projectOnPlane(y).normalize();
  return new Matrix4().makeBasis(x, y, x.clone().cross(y)).setPosition(center);
}

/** A turn about x, then y, then z. */
function turnOf(degrees = new Vector3()): Matrix4 {
  const [x, y, z] = degrees.toArray().map((angle) => MathUtils.degToRad(angle));
  return new Matrix4().makeRotationFromEuler(new Euler(x, y, z, 'ZYX'));
}

/** The ends of line segments: none for a type that has no wire frame. `traced` are those of a shape from a file. */
export function wiresOf(type: string, measures: Measures, traced?: Strip[]): Vector3[] {
  const { axis, center, rotation, scale } = measures.vectors;
  const frame = frameOf(axis, center).multiply(turnOf(rotation));
  if (scale && traced) frame.scale(scale);
  return (traced ?? stripsOf(type, measures) ?? []).flatMap((strip) => {
    const placed = strip.map((point) => point.clone().applyMatrix4(frame));
    return placed.slice(1).flatMap((point, index) => [placed[index] ?? point, point]);
  });
}
