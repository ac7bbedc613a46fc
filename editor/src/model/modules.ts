/** Finds the module that a path lies in, and the object that it works with. */
import { at, type Json, type Path, sameWord, startsWith } from './json';
import { type Definition, memberOf, type Schema } from './schema';
import { modulePaths } from './visibility';

export interface Module {
  path: Path;
  value: Json | undefined;
  definition: Definition;
}

/** The draw that a path within one lies in. An emitter has one by itself, or a list of them. */
export function drawOf(path: Path): Path {
  return path.slice(0, typeof path[3] === 'number' ? 4 : 3);
}

function moduleIn(schema: Schema, effect: Json | undefined, owner: Module, place: Path): Module | undefined {
  const step = place[owner.path.length];
  const field = owner.definition.fields.find(({ key, kind }) => kind === 'modules' && sameWord(key, step));
  const path = field && modulePaths(effect, [...owner.path, field.key]).find((other) => startsWith(place, other));
  const value = path && at(effect, ...path);
  const definition = path && memberOf(schema.family(field.target), value);
  if (!definition) return undefined;
  const module = { path, value, definition };
  return moduleIn(schema, effect, module, place) ?? module;
}

/** The innermost module that holds `place`: one of an emitter's, or one that shades a draw. */
export function moduleAt(schema: Schema, effect: Json | undefined, place: Path): Module | undefined {
  const path = place.slice(0, 2);
  return moduleIn(
    schema,
    effect,
    { path, value: at(effect, ...path), definition: schema.definition('emitter') },
    place,
  );
}

/** The zone or the shape in a module, or else the module itself. */
export function subjectOf(schema: Schema, module: Module): Module {
  const field = module.definition.fields.find(({ kind }) => kind === 'module');
  const value = field && at(module.value, field.key);
  const definition = field && value !== undefined && memberOf(schema.family(field.target), value);
  return definition ? { path: [...module.path, field.key], value, definition } : module;
}
