import { Plus } from 'lucide-react';
import { useEffect } from 'react';
import { create } from 'zustand';
import { bundledEffects } from '../files/bundled';
import { openEffect } from '../files/open';
import { stemOf } from '../files/save';
import { parse } from '../model/document';
import { textAt, title } from '../model/json';
import { blankEffect } from '../model/starters';
import { compile } from '../state/compile';
import { closeDialog } from '../state/layout';
import { attempt } from '../state/notices';
import { Photographer } from '../view/photographer';
import { Modal } from '../widgets/Modal';

/** The URL of each effect's picture, by file name. They are drawn here, so they are never out of date. */
const usePictures = create<Partial<Record<string, string>>>(() => ({}));

async function takePictures(signal: AbortSignal): Promise<void> {
  const wanted = bundledEffects.filter(({ name }) => !usePictures.getState()[name]);
  if (wanted.length === 0) return;
  const photographer = new Photographer();
  const size = { width: 400, height: 250, columns: 1, transparent: false };
  try {
    for (const { name, text } of wanted) {
      if (signal.aborted) break;
      const effect = await compile(text);
      const preview = effect.preview(size.width / size.height);
      const picture = await photographer.shoot({
        ...size,
        effect,
        preview,
        parameters: {},
        camera: preview.camera,
        times: [preview.time],
      });
      effect.dispose();
      usePictures.setState({ [name]: URL.createObjectURL(picture) });
    }
  } finally {
    photographer.dispose();
  }
}

function Tile({ name, text }: { name: string; text: string }) {
  const picture = usePictures((pictures) => pictures[name]);
  const label = title(stemOf(name).replaceAll('-', ' '));
  const description = textAt(parse(text)?.value, 'description');
  return (
    <button
      type="button"
      className="tile"
      aria-label={label}
      title={description}
      onClick={() => openEffect(name, text)}
    >
      <span className="picture">{picture && <img src={picture} alt="" />}</span>
      <b>{label}</b>
      <small>{description}</small>
    </button>
  );
}

export function Gallery() {
  useEffect(() => {
    const closing = new AbortController();
    attempt('The gallery has no pictures', () => takePictures(closing.signal));
    return () => closing.abort();
  }, []);
  return (
    <Modal
      title="Start from an effect"
      description="Each is a short text with comments, and yours to change."
      className="gallery"
      onClose={closeDialog}
    >
      <div className="tiles">
        <button
          type="button"
          className="tile"
          aria-label="New effect"
          onClick={() => openEffect('untitled.mote.json', blankEffect)}
        >
          <span className="picture blank">
            <Plus aria-hidden />
          </span>
          <b>New effect</b>
          <small>One plain emitter to build on.</small>
        </button>
        {bundledEffects.map((effect) => (
          <Tile key={effect.name} {...effect} />
        ))}
      </div>
    </Modal>
  );
}
