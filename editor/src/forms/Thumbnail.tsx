/** A small picture of a texture or a map, and a palette of them to pick from. */
import { Popover } from 'radix-ui';
import { useEffect, useState } from 'react';
import { blobOf, dataUri } from '../files/browser';
import { fileAt, isEmbedded } from '../model/assets';
import { sameWord, title } from '../model/json';
import { useEditor } from '../state/editor';
import { pixelsOf } from '../state/inspect';

const isBuiltin = (source: string) => /^builtin:/i.test(source);

/** "Billow normal" for "builtin:billow_normal". */
export const nameOfAsset = (source: string) => (isBuiltin(source) ? title(source.slice('builtin:'.length)) : source);

/** Their pictures, as `data:` URIs. */
const builtins = new Map<string, Promise<string | undefined>>();
/** They are computed one at a time, so that the page answers meanwhile. */
let painting = Promise.resolve<string | undefined>(undefined);

async function paint(source: string): Promise<string | undefined> {
  await new Promise((resolve) => setTimeout(resolve));
  const pixels = await pixelsOf(source);
  if (!pixels) return undefined;
  const { width, height, data } = pixels;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  context?.putImageData(new ImageData(new Uint8ClampedArray(data), width), 0, 0);
  return canvas.toDataURL();
}

function builtinPicture(source: string): Promise<string | undefined> {
  const picture = builtins.get(source) ?? (painting = painting.then(() => paint(source)));
  builtins.set(source, picture);
  return picture;
}

/** Undefined until it is ready, and if there is no such picture. */
function useAddress(source: string): string | undefined {
  const file = useEditor(({ project }) => (isEmbedded(source) ? undefined : fileAt(project.files, source)));
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    let isWanted = true;
    const picture = isBuiltin(source) ? builtinPicture(source) : Promise.resolve(file && dataUri(blobOf(file)));
    void picture.then((uri) => isWanted && setAddress(uri));
    return () => {
      isWanted = false;
    };
  }, [source, file]);
  return /^data:image\//i.test(source) ? source : address;
}

export function Thumbnail({ source }: { source: string }) {
  const address = useAddress(source);
  return <span className="thumbnail">{address && <img src={address} alt="" />}</span>;
}

export interface Choice {
  /** What the field would say. */
  value: string;
  /** The picture that this comes to. */
  source: string;
}

interface Props extends Choice {
  label: string;
  choices: Choice[];
  onChange: (value: string) => void;
}

export function Palette({ label, value, source, choices, onChange }: Props) {
  return (
    <Popover.Root>
      <Popover.Trigger className="palette-button" aria-label={`Pictures for ${label}`}>
        <Thumbnail source={source} />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="floating palette" aria-label={label} sideOffset={6} collisionPadding={8}>
          {choices.map((choice) => (
            <button
              key={choice.value}
              type="button"
              aria-pressed={sameWord(choice.value, value)}
              onClick={() => onChange(choice.value)}
            >
              <Thumbnail source={choice.source} />
              {nameOfAsset(choice.value)}
            </button>
          ))}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
