import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { type BundledEffect, bundledEffects, newEffect } from '../files/bundled';
import { stemOf } from '../files/save';
import { openBundled } from '../library/library';
import { parse } from '../model/document';
import { textAt, title } from '../model/json';
import { closeDialog } from '../state/layout';
import { Modal } from '../widgets/Modal';
import { Library } from './Library';

interface TileProps {
  effect: BundledEffect;
  label: string;
  description: string | undefined;
  children: ReactNode;
}

function Tile({ effect, label, description, children }: TileProps) {
  const open = () => {
    openBundled(effect);
    closeDialog();
  };
  return (
    <button type="button" className="tile" aria-label={label} title={description} onClick={open}>
      {children}
      <b>{label}</b>
      <small>{description}</small>
    </button>
  );
}

export function Gallery() {
  return (
    <Modal
      title="Gallery"
      description="Go on with one of your effects, or start another. Nothing is replaced."
      className="gallery"
      focusAfter="main"
      onClose={closeDialog}
    >
      <Library />
      <section>
        <h3>Start from an effect</h3>
        <div className="tiles">
          <Tile effect={newEffect} label="New effect" description="One plain emitter to build on.">
            <span className="picture blank">
              <Plus aria-hidden />
            </span>
          </Tile>
          {bundledEffects.map((effect) => (
            <Tile
              key={effect.name}
              effect={effect}
              label={title(stemOf(effect.name).replaceAll('-', ' '))}
              description={textAt(parse(effect.text)?.value, 'description')}
            >
              <span className="picture">{effect.clip && <img src={effect.clip} loading="lazy" alt="" />}</span>
            </Tile>
          ))}
        </div>
      </section>
    </Modal>
  );
}
