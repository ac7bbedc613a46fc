/** Changes of form, which rewrite a value and whatever else must change for the effect to look the same. */
import { changeForm } from '../model/changeForm';
import { inOtherModel } from '../model/colorModel';
import { write } from '../model/document';
import { at, isObject, type Json, type Path, pathText, sameWord, textAt } from '../model/json';
import { isPoint, unitPoint, unitsOf } from '../model/points';
import { type Definition, type Family, memberOf } from '../model/schema';
import { type Lifelong, moduleStarter, retyped } from '../model/starters';
import { formulasIn } from '../model/uses';
import { hasAlpha, type Quantity, type Shape, shapeOf } from '../model/values';
import { modulePaths } from '../model/visibility';
import { compile } from './compile';
import { select, setMark, useEditor } from './editor';
import { appendModule, edit, set } from './edits';
import { attempt, notify } from './notices';
import { previewCamera } from './playback';
import { schema } from './schema';

export function setShape(path: Path, shape: Shape, quantity: Quantity): void {
  attempt('The form was not changed', async () => {
    const { parsed, project } = useEditor.getState();
    if (shape === 'formula' && hasAlpha(at(parsed?.value, ...path)))
      throw new Error('a formula cannot hold the alpha of a colour, so move that to an opacity first');
    const value = await changeForm(
      (text) => compile(text, project.files),
      parsed?.value ?? null,
      path,
      shape,
      quantity,
    );
    if (useEditor.getState().project.text !== project.text) throw new Error('the text changed meanwhile');
    set(path, value);
  });
}

/** The engine gives a colour's name in whichever model a field has. Other formulas give plain numbers. */
function namesColor(effect: Json, formula: string): boolean {
  const parameter = at(effect, 'parameters', formula.trim());
  if (parameter === undefined) return /^\s*((parent|particle)\.)?color\s*$/i.test(formula);
  return (textAt(parameter, 'default') ?? textAt(parameter))?.startsWith('#') ?? false;
}

/** Sets the `model` of a module, and writes its colour in that model. */
export function setColorModel(module: Path, model: string): void {
  edit((document, effect) => {
    const path = [...module, 'value'];
    const color = at(effect, ...path) ?? '#ffffff';
    const formulas = formulasIn(color).filter((formula) => !sameWord(formula.path.at(-1), 'over'));
    const isPlain = formulas.length === 0;
    if (!isPlain && !(typeof color === 'string' && namesColor(effect, color))) {
      notify(
        `The formula would give other colours in ${model.toUpperCase()}. Give the value another form first.`,
        true,
      );
      return;
    }
    if (isPlain) write(document, path, inOtherModel(color, model === 'hsl'));
    if (model === 'hsl') write(document, [...module, 'model'], model);
    else document.remove(pathText([...module, 'model']));
  });
}

export function setDrawType(path: Path, family: Family, type: string): void {
  edit((document, effect) => {
    const draw = at(effect, ...path);
    write(document, path, {
      ...retyped(schema(), family, draw, type),
      ...(type === 'point' && unitPoint(previewCamera())),
    });
    // A Scale acts on all of an emitter's ways of drawing, so it makes up for a point only if that is the one way.
    const emitter = path.slice(0, 2);
    const isAlone = modulePaths(effect, [...emitter, 'draw']).length === 1;
    const units = isAlone && type !== 'none' ? unitsOf(draw, previewCamera()) : 1;
    if (units !== 1) appendModule(document, [...emitter, 'update'], { type: 'scale', value: units });
  });
}

function open(module: Path): void {
  setMark('expanded', module, true);
  select(module);
}

function endOf(list: Path): Path {
  return [...list, modulePaths(useEditor.getState().parsed?.value, list).length];
}

/** Gives the path of the new module. */
export function addModule(list: Path, definition: Definition): Path {
  const added = endOf(list);
  edit((document, effect) => {
    const hasPoints = modulePaths(effect, list).some((path) => isPoint(at(effect, ...path)));
    const sizing = definition.type === 'point' && !hasPoints && unitPoint(previewCamera());
    appendModule(document, list, { ...moduleStarter(schema(), definition, String(list.at(-1))), ...sizing });
  });
  open(added);
  return added;
}

/**
 * Opens a curve over each particle's life for what the module of `init` sets. A curve that the module has already
 * moves there, since it is read only at each birth.
 */
export function varyOverLife(module: Path, { type, neutral }: Lifelong): void {
  const effect = useEditor.getState().parsed?.value;
  const list = [...module.slice(0, 2), 'update'];
  const value = at(effect, ...module, 'value');
  if (isObject(value) && shapeOf(value) === 'curve' && at(value, 'over') === undefined) {
    const added = endOf(list);
    const model = textAt(effect, ...module, 'model');
    edit((document) => {
      appendModule(document, list, { type, value, ...(model !== undefined && { model }) });
      write(document, [...module, 'value'], neutral);
    });
    open(added);
    return;
  }
  const existing = modulePaths(effect, list).find(
    (path) => sameWord(textAt(effect, ...path, 'type'), type) && shapeOf(at(effect, ...path, 'value')) === 'curve',
  );
  const definition = memberOf(schema().family('update'), { type });
  if (existing) open(existing);
  else if (definition) addModule(list, definition);
}
