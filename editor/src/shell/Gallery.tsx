import { Plus } from 'lucide-react';
import { type BundledEffect, bundledEffects } from '../files/bundled';
import { openEffect } from '../files/open';
import { stemOf } from '../files/save';
import { parse } from '../model/document';
import { textAt, title } from '../model/json';
import { blankEffect } from '../model/starters';
import { closeDialog } from '../state/layout';
import { Modal } from '../widgets/Modal';

function Tile({ name, text, clip }: BundledEffect) {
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
      <span className="picture">{clip && <img src={clip} loading="lazy" alt="" />}</span>
      <b>{label}</b>
      <small>{description}</small>
    </button>
  );
}

export function Gallery() {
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
