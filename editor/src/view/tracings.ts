/** Wire frames of the shapes that come from a file: meshes, height fields, and the box of a field's grid. */
import { BufferAttribute, BufferGeometry, EdgesGeometry, Vector3 } from 'three';
import { fileAt, isEmbedded } from '../model/assets';
import { type Json, textAt } from '../model/json';
import { mix } from '../model/numbers';
import { useEditor } from '../state/editor';
import { meshOf, pixelsOf } from '../state/inspect';
import { box, type Strip } from './wires';

/** Beyond this many triangles a mesh's outline would be a solid smear, so it has only some of them. */
const mostTriangles = 20_000;
/** A height field has this many lines each way, each of several times as many points. */
const gridLines = 17;
const pointsPerLine = 65;

/** The edges where its faces meet at an angle, or end. */
export async function traceMesh(source: string): Promise<Strip[] | undefined> {
  const mesh = await meshOf(source);
  if (!mesh) return undefined;
  const stride = Math.ceil(mesh.indices.length / 3 / mostTriangles);
  const corners = mesh.indices.filter((_, index) => Math.floor(index / 3) % stride === 0);
  const places = mesh.vertices.filter((_, index) => index % 8 < 3);
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(places, 3))
    .setIndex(new BufferAttribute(corners, 1));
  const ends = new EdgesGeometry(geometry).getAttribute('position');
  return Array.from({ length: ends.count / 2 }, (_, edge) =>
    [0, 1].map((end) => new Vector3().fromBufferAttribute(ends, 2 * edge + end)),
  );
}

async function traceHeights(source: string, size: Vector3): Promise<Strip[] | undefined> {
  const pixels = await pixelsOf(source);
  if (!pixels) return undefined;
  const { width, height, data } = pixels;
  const red = (x: number, y: number) =>
    (data[4 * (Math.min(y, height - 1) * width + Math.min(x, width - 1))] ?? 0) / 255;
  const ground = (across: number, down: number) => {
    const [x, y] = [across * (width - 1), down * (height - 1)];
    const row = (index: number) => mix(red(Math.floor(x), index), red(Math.floor(x) + 1, index), x % 1);
    return new Vector3(across - 0.5, mix(row(Math.floor(y)), row(Math.floor(y) + 1), y % 1), down - 0.5).multiply(size);
  };
  const shares = (count: number) => Array.from({ length: count }, (_, index) => index / (count - 1));
  return shares(gridLines).flatMap((line) => [
    shares(pointsPerLine).map((along) => ground(line, along)),
    shares(pointsPerLine).map((along) => ground(along, line)),
  ]);
}

/** An .fga file begins with three counts, and then the least and the greatest corner. */
async function traceGrid(source: string): Promise<Strip[] | undefined> {
  const embedded = isEmbedded(source) && (await fetch(source).catch(() => undefined));
  const bytes = embedded
    ? new Uint8Array(await embedded.arrayBuffer())
    : fileAt(useEditor.getState().project.files, source);
  // UTF-16 puts a zero beside each digit.
  const head = new TextDecoder().decode(bytes?.subarray(0, 4096).filter((byte) => byte > 0 && byte < 128));
  const numbers = head
    .split(/[\s,]+/)
    .filter(Boolean)
    .slice(3, 9)
    .map(Number);
  if (numbers.length < 6 || !numbers.every(Number.isFinite)) return undefined;
  const [low, high] = [new Vector3().fromArray(numbers), new Vector3().fromArray(numbers, 3)];
  const middle = low.clone().lerp(high, 0.5);
  return box(high.sub(low)).map((strip) => strip.map((corner) => corner.clone().add(middle)));
}

/** Undefined for any other type of shape, and if its file cannot be read. */
export async function trace(type: string, shape: Json | undefined, size = new Vector3()): Promise<Strip[] | undefined> {
  const [mesh, image, grid] = ['mesh', 'image', 'grid'].map((key) => textAt(shape, key));
  if (type === 'mesh' && mesh !== undefined) return traceMesh(mesh);
  if (type === 'heightfield' && image !== undefined) return traceHeights(image, size);
  return type === 'field' && grid !== undefined ? traceGrid(grid) : undefined;
}
