/** Reads one file as an effect, a picture or a mesh. What is none of these throws the reason, as "it is empty". */
import { MoteError } from 'mote-particles';
import { withDocument } from '../model/document';
import { spell } from '../model/json';
import { compile } from '../state/compile';
import { bytesOf, type Incoming } from './browser';
import { decodePicture } from './pictures';

export type AssetKind = 'image' | 'mesh';

export interface Asset extends Incoming {
  kind: AssetKind;
}

/** The format's own limit. */
const mostMebibytes = 64;

export function assetKindOf({ path, contents }: Incoming): AssetKind | undefined {
  if (/\.obj$/i.test(path)) return 'mesh';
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
    throw new Error(`it is not an effect, a picture or an OBJ mesh (${error.problems[0]?.reason ?? ''})`, {
      cause: error,
    });
  }
}

export async function readEffect(file: Incoming): Promise<string> {
  if (/\.mtl$/i.test(file.path)) throw new Error('materials are not read, so drop the picture that it names instead');
  if (/\.(plist|pex)$/i.test(file.path)) throw new Error('convert it first, with the command "mote import"');
  const text = decodeText(await readBytes(file));
  if (text.trim() === '') throw new Error('it is empty');
  if (/\.mote\.json5?$/i.test(file.path) || /(^|[{,\s])["']?mote["']?\s*:/i.test(text)) return text;
  throw new Error('it is not a Mote effect, a picture or an OBJ mesh');
}

/** The engine is the judge of a mesh. */
async function checkMesh(bytes: Uint8Array): Promise<void> {
  const mesh = 'mesh.obj';
  try {
    const probe = spell({ mote: 1, emitters: [{ draw: { type: 'mesh', mesh } }] });
    (await compile(probe, new Map([[mesh, bytes]]))).dispose();
  } catch (error) {
    if (!(error instanceof MoteError)) throw error;
    const reason = error.problems.find(({ severity }) => severity === 'error')?.reason ?? error.message;
    throw new Error(reason, { cause: error });
  }
}

export async function readAsset(asset: Asset): Promise<Uint8Array> {
  const bytes = await readBytes(asset);
  if (asset.kind === 'mesh') await checkMesh(bytes);
  else (await decodePicture(bytes)).close();
  return bytes;
}
