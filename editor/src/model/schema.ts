/** The engine's JSON Schema, digested into what the forms need. */
import { type Json, sameWord, textAt } from './json';

export type Form = 'constant' | 'random' | 'curve' | 'formula';

interface Hints {
  /** Which widget edits the field: see forms/Fields.tsx. */
  kind: string;
  unit?: string;
  min?: number;
  max?: number;
  whole?: boolean;
  /** A colour that may have an alpha. */
  alpha?: boolean;
  /** What its curves go over unless they say, where that is not what its place suggests. */
  over?: string;
  forms?: Form[];
  choices?: string[];
  builtins?: string[];
}

export interface SchemaNode {
  $ref?: string;
  $defs?: Record<string, SchemaNode>;
  anyOf?: SchemaNode[];
  const?: Json;
  default?: Json;
  description?: string;
  enum?: string[];
  items?: SchemaNode;
  properties?: Record<string, SchemaNode>;
  required?: string[];
  /** A field has hints. A module has only the space that it works in by default. */
  'x-mote'?: Hints & { space?: string };
}

export interface Field extends Hints {
  key: string;
  description: string;
  required: boolean;
  default?: Json;
  /** The definition of an object, of a list's items, or of a family of modules. */
  target?: string;
}

export interface Definition {
  /** A module's `type`; empty for any other object. */
  type: string;
  description: string;
  fields: Field[];
}

export interface Family {
  name: string;
  members: Definition[];
  /** The member that an object with no `type` stands for. */
  implied?: Definition;
}

function targetOf(node: SchemaNode): string | undefined {
  const reference = node.$ref ?? node.items?.$ref;
  return reference?.split('/').pop() ?? node.anyOf?.map(targetOf).find(Boolean);
}

function digest(node: SchemaNode): Definition {
  const type = node.properties?.type?.const;
  const fields = Object.entries(node.properties ?? {}).flatMap(([key, property]): Field[] => {
    const hints = property['x-mote'];
    if (!hints || property.const !== undefined) return [];
    return [
      {
        ...hints,
        key,
        description: property.description ?? '',
        required: node.required?.includes(key) ?? false,
        default: property.default ?? (key === 'space' ? node['x-mote']?.space : undefined),
        choices: hints.choices ?? property.enum,
        target: targetOf(property),
      },
    ];
  });
  return { type: typeof type === 'string' ? type : '', description: node.description ?? '', fields };
}

export class Schema {
  readonly root: Definition;
  readonly #nodes: Record<string, SchemaNode>;

  constructor(schema: SchemaNode) {
    this.root = digest(schema);
    this.#nodes = schema.$defs ?? {};
  }

  definition(name = ''): Definition {
    return digest(this.#nodes[name] ?? {});
  }

  family(name = ''): Family {
    const nodes = (this.#nodes[name]?.anyOf ?? []).map((member) => this.#nodes[targetOf(member) ?? ''] ?? {});
    const members = nodes.map(digest);
    return { name, members, implied: members[nodes.findIndex((node) => !node.required?.includes('type'))] };
  }
}

/** The member of the family that `module` is, unless its type is unknown. */
export function memberOf(family: Family, module: Json | undefined): Definition | undefined {
  const type = textAt(module, 'type');
  return type === undefined ? family.implied : family.members.find((member) => sameWord(member.type, type));
}
