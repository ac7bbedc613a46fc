import { StateEffect, StateField, type Text } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from '@codemirror/view';
import type { Span } from '../model/document';

class EmbeddedFile extends WidgetType {
  constructor(readonly kilobytes: number) {
    super();
  }

  override eq(other: EmbeddedFile): boolean {
    return other.kilobytes === this.kilobytes;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), {
      className: 'embedded',
      textContent: `${this.kilobytes} KB`,
    });
  }
}

function findEmbedded(text: Text): DecorationSet {
  const ranges = Array.from(text.toString().matchAll(/(?<=;base64,)[\w+/=]{80}[\w+/=]*/g), ({ 0: data, index }) =>
    Decoration.replace({ widget: new EmbeddedFile(Math.ceil((data.length * 3) / 4000)) }).range(
      index,
      index + data.length,
    ),
  );
  return Decoration.set(ranges);
}

/** Shows the body of a `data:` URI as its size. */
export const embeddedFiles = StateField.define<DecorationSet>({
  create: ({ doc }) => findEmbedded(doc),
  update: (found, { docChanged, newDoc }) => (docChanged ? findEmbedded(newDoc) : found),
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.atomicRanges.of(({ state }) => state.field(field)),
  ],
});

export const markSelected = StateEffect.define<Span | undefined>();

const selectedLine = Decoration.line({ class: 'selected-line' });

function linesOf(text: Text, { from, to }: Span): DecorationSet {
  const first = text.lineAt(from).number;
  const count = text.lineAt(to).number - first + 1;
  return Decoration.set(Array.from({ length: count }, (_, index) => selectedLine.range(text.line(first + index).from)));
}

/** Marks the lines of the module that is selected in the forms. */
export const selectedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (lines, { effects, changes, newDoc }) => {
    const effect = effects.find((candidate) => candidate.is(markSelected));
    if (!effect?.is(markSelected)) return lines.map(changes);
    return effect.value ? linesOf(newDoc, effect.value) : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});

const indentation = new MatchDecorator({
  regexp: /^ +/g,
  decorate: (add, from, to) => add(from, from, Decoration.line({ attributes: { style: `--indent: ${to - from}ch` } })),
});

/** Tells the style sheet each line's indentation, so that a wrapped line can hang under its own start. */
export const hangingIndents = ViewPlugin.define(
  (view) => ({
    lines: indentation.createDeco(view),
    update({ docChanged, viewportChanged }: ViewUpdate) {
      if (docChanged || viewportChanged) this.lines = indentation.createDeco(view);
    },
  }),
  { decorations: ({ lines }) => lines },
);
