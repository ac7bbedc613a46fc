/** Reads one file as an effect, a picture, a mesh or a grid. What is none of these throws the reason, as "it is empty". */
import { importFormat, MoteError } from 'mote-particles';
import { withDocument } from '../model/document';
import { type Json, spell } from '../model/json';
import { compile } from '../state/compile';
import { bytesOf, type Incoming } from './browser';
import { decodePicture } from './pictures';

export type AssetKind = 'image' | 'mesh' | 'grid';

export interface Asset extends Incoming {
  kind: AssetKind;
}

/** The format's own limit. */
const mostMebibytes = 64;

export function assetKindOf({ path, contents }: Incoming): AssetKind | undefined {
  if (/\.obj$/i.test(path)) return 'mesh';
  if (/\.fga$/i.test(path)) return 'grid';
  const isImage = contents.type.startsWith('image/') || /\.(png|jpe?g|webp|gif|bmp|avif|tiff?)$/i.test(path);
  return isImage ? 'image' : undefined;
}

function readBytes({ contents }: Incoming): Promise<Uint8Array> {
  if (contents.size === 0) throw new Error('it is empty');
  if (contents.size > mostMebibytes * 2 ** 20) throw new Error(`it is over the limit of ${mostMebibytes} MiB`);
  return bytesOf(contents);
}

/** A text with a syntax error is read too, so that it can be mended here. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return withDocument(bytes, (document) => document.text);
  } catch (error) {
    if (!(error instanceof MoteError)) throw error;
    const text = new TextDecoder().decode(bytes);
    if (!/[\0\uFFFD]/.test(text)) return text;
    throw new Error(`it is not an effect, a picture or an OBJ mesh (${error.reason})`, { cause: error });
  }
}

/** An effect's text, or else the bytes of a file in another tool's format. */
export async function readEffect(file: Incoming): Promise<string | Uint8Array> {
  if (/\.mtl$/i.test(file.path)) throw new Error('materials are not read, so drop the picture that it names instead');
  const [, mesh, picture] = /\.(?:(gltf|glb|fbx|ply|stl)|(tga|psd|dds|hdr|exr))$/i.exec(file.path) ?? [];
  const format = (mesh ?? picture)?.toUpperCase();
  if (format) throw new Error(`only the "mote" command reads ${format}, so save it as ${mesh ? 'OBJ' : 'PNG'}`);
  const bytes = await readBytes(file);
  const isOwn = /\.mote\.json5?$/i.test(file.path);
  if (!isOwn && importFormat(bytes) !== null) return bytes;
  const text = decodeText(bytes);
  if (text.trim() === '') throw new Error('it is empty');
  if (isOwn || /(^|[{,\s])["']?mote["']?\s*:/i.test(text)) return text;
  throw new Error('it is not a Mote effect, a picture or an OBJ mesh');
}

/** The engine is the judge of a mesh or a grid. */
async function check(kind: AssetKind, bytes: Uint8Array): Promise<void> {
  const name = kind === 'mesh' ? 'mesh.obj' : 'grid.fga';
  const user: Json =
    kind === 'mesh' ? { draw: { type: 'mesh', mesh: name } } : { update: [{ type: 'field', grid: name }] };
  try {
    (await compile(spell({ mote: 1, emitters: [user] }), new Map([[name, bytes]]))).dispose();
  } catch (error) {
    if (!(error instanceof MoteError)) throw error;
    throw new Error(error.reason, { cause: error });
  }
}

export async function readAsset(asset: Asset): Promise<Uint8Array> {
  const bytes = await readBytes(asset);
  if (asset.kind === 'image') (await decodePicture(bytes)).close();
  else await check(asset.kind, bytes);
  return bytes;
}
