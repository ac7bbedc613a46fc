/** Finds the names in an effect's formulas, and the parameter, variable or map that each stands for. */
import { type Link, linksOf } from './family';
import { asList, at, isObject, type Json, type Path, samePath, sameWord, startsWith } from './json';
import { drawOf } from './modules';
import { type Definition, memberOf, type Schema } from './schema';
import { modulePaths } from './visibility';

export interface Formula {
  path: Path;
  text: string;
  /** It is no formula, but a field that names a map. */
  isMap?: boolean;
}

/** The formulas in a value of any form. */
export function formulasIn(value: Json | undefined, path: Path = []): Formula[] {
  if (typeof value === 'string') return value.startsWith('#') ? [] : [{ path, text: value }];
  if (Array.isArray(value)) return value.flatMap((item, index) => formulasIn(item, [...path, index]));
  return Object.entries(isObject(value) ? value : {}).flatMap(([key, member]) =>
    /^(ease|distribution|extras)$/i.test(key) ? [] : formulasIn(member, [...path, key]),
  );
}

export function declaredIn(declarations: Json | undefined): string[] {
  return Object.keys(isObject(declarations) ? declarations : {}).filter((name) => !sameWord(name, 'extras'));
}

function formulasOf(schema: Schema, effect: Json, object: Path, definition: Definition | undefined): Formula[] {
  return (definition?.fields ?? []).flatMap(({ key, kind, target, forms }) => {
    const path = [...object, key];
    const value = at(effect, ...path);
    if (value === undefined) return [];
    if (forms || kind === 'code' || kind === 'points') return formulasIn(value, path);
    if (kind === 'variables') return declaredIn(value).flatMap((name) => formulasIn(at(value, name), [...path, name]));
    if (kind === 'map')
      return typeof value === 'string' && !value.includes(':') ? [{ path, text: value, isMap: true }] : [];
    if (!target || kind === 'maps') return [];
    const isModule = kind === 'module' || kind === 'modules';
    return modulePaths(effect, path).flatMap((inner) => {
      const member = isModule ? memberOf(schema.family(target), at(effect, ...inner)) : schema.definition(target);
      return formulasOf(schema, effect, inner, member);
    });
  });
}

/** The link whose rate holds `path`. Such a formula is the parent's own, though it is written in the child. */
export function rateLinkAt(links: Link[], path: Path): Link | undefined {
  return links.find((link) => startsWith(path, [...link.path, 'rate']));
}

export interface Use {
  /** Of the formula. */
  path: Path;
  /** Where the name is in the formula. */
  offset: number;
  name: string;
  /** The declarations that it stands for: none for a built-in name, and one for each parent after `parent.`. */
  meanings: Path[];
}

const word = String.raw`[A-Za-z_\u00a1-\uffff][\w\u00a1-\uffff]*`;
/** A number, or else a name with its scope, and the bracket or the components after it. */
const tokens = new RegExp(
  String.raw`[\d.]*\d\.?(?:e[-+]?\d+)?|\.\s*${word}|(?:(particle|parent|event)\.)?(${word})(\s*\()?`,
  'gi',
);

function usesIn({ path, text, isMap }: Formula, effect: Json, links: Link[]): Use[] {
  const rateLink = rateLinkAt(links, path);
  const emitter = rateLink?.parent ?? Number(path[1]);
  const parents = rateLink ? [emitter] : links.filter(({ child }) => child === emitter).map(({ parent }) => parent);
  const find = (owner: Path, name: string, before?: string | number) => {
    const names = declaredIn(at(effect, ...owner));
    const visible = before === undefined ? names : names.slice(0, names.indexOf(String(before)));
    return visible.filter((other) => sameWord(other, name)).map((other) => [...owner, other]);
  };
  const variables = (index: number) => ['emitters', index, 'variables'];
  const locals = Array.from(text.matchAll(new RegExp(String.raw`\blet\s+(${word})[^;]*`, 'dgi')));
  const isLocal = (name: string, offset: number) =>
    locals.some(
      (local) =>
        sameWord(local[1], name) && (offset === local.indices?.[1]?.[0] || offset >= local.index + local[0].length),
    );
  const meaningsOf = (scope: string | undefined, name: string, offset: number): Path[] => {
    if (isMap === true || /\bsample(_alpha)?\s*\(\s*$/i.test(text.slice(Math.max(offset - 40, 0), offset)))
      return find([...drawOf(path), 'maps'], name);
    if (scope === undefined && isLocal(name, offset)) return [];
    if (scope !== undefined) return sameWord(scope, 'parent') ? parents.flatMap((at) => find(variables(at), name)) : [];
    // A variable's first value sees only the variables above it.
    const own = find(variables(emitter), name, samePath(path.slice(0, 3), variables(emitter)) ? path[3] : undefined);
    return own.length > 0 ? own : find(['parameters'], name);
  };
  return Array.from(text.matchAll(tokens)).flatMap(({ 1: scope, 2: name, 3: call, index }) =>
    name === undefined || call !== undefined
      ? []
      : [{ path, name, offset: index + (scope ? scope.length + 1 : 0), meanings: meaningsOf(scope, name, index) }],
  );
}

/** In the order of the emitters and their fields. */
export function usesOf(schema: Schema, effect: Json): Use[] {
  const links = linksOf(effect);
  return asList(at(effect, 'emitters'))
    .flatMap((_, index) => formulasOf(schema, effect, ['emitters', index], schema.definition('emitter')))
    .flatMap((formula) => usesIn(formula, effect, links));
}
