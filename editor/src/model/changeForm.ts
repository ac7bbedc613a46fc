/** The value that takes the place of another when a field is given a new form. */
import { linksOf } from './family';
import { at, type Json, type Path, sameWord, spell } from './json';
import { type Compiler, probe } from './probe';
import { bracketed, reshape, type Setting, toFormula } from './reshape';
import { summarize } from './summarize';
import { formulasIn, rateLinkAt } from './uses';
import { componentsOf, numberIn, type Quantity, type Shape, typical } from './values';

/** What a curve at `path` runs over when it does not say. A value that cannot be random is no one particle's. */
export function defaultOver(effect: Json | undefined, path: Path, { forms, over }: Quantity): string {
  if (over !== undefined) return over;
  const isLiving = sameWord(path[2], 'update') || sameWord(path[2], 'draw') || rateLinkAt(linksOf(effect), path);
  return isLiving && forms?.includes('random') ? 'progress' : 'cycle_time';
}

function settingOf(effect: Json, path: Path, quantity: Quantity): Setting {
  const emitter = spell(at(effect, ...path.slice(0, 2)) ?? null);
  const taken = Array.from(emitter.matchAll(/random\s*\(\s*(\d+)/gi), ([, draw]) => Number(draw));
  let draw = Math.max(-1, ...taken);
  return { over: defaultOver(effect, path, quantity), nextDraw: () => ++draw };
}

export async function changeForm(
  compile: Compiler,
  effect: Json,
  path: Path,
  shape: Shape,
  quantity: Quantity,
): Promise<Json> {
  const value = at(effect, ...path) ?? quantity.implied ?? typical(undefined, quantity);
  const setting = settingOf(effect, path, quantity);
  const formulas = formulasIn(value).filter(
    (formula) => !sameWord(formula.path.at(-1), 'over') && numberIn(formula.text) === undefined,
  );
  if (shape === 'formula' || formulas.length === 0) return reshape(value, shape, quantity, setting);

  const formula = toFormula(value, quantity, setting);
  const samples = await probe(compile, effect, path, formula, quantity.hsl);
  if (samples.length === 0) return reshape(typical(value, quantity), shape, quantity, setting);
  if (shape === 'components' && /[a-z]/i.test(formula)) {
    const axes = ['x', 'y', 'z'].slice(0, componentsOf(quantity));
    return axes.map((axis) => (samples[0]?.value.length === 1 ? formula : `${bracketed(formula)}.${axis}`));
  }
  return reshape(summarize(samples, shape, quantity, setting.over === 'progress'), shape, quantity, setting);
}
