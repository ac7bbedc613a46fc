import type { ReactNode } from 'react';
import type { Json, Path } from '../model/json';
import type { Definition, Field } from '../model/schema';
import type { Quantity } from '../model/values';

/** A place in the document, and what it holds if the file sets it. */
export interface Place {
  path: Path;
  value: Json | undefined;
}

export interface ValueProps extends Place {
  /** Names the value to a screen reader, as "Life min". */
  label: string;
  quantity: Quantity;
}

export interface ValueRowProps extends ValueProps {
  name: ReactNode;
  description?: string;
  /** Offers to take the value out of the file. */
  removable?: boolean;
  /** Stands in for the menu of forms. */
  action?: ReactNode;
  /** Offers to vary, over each particle's life, a value that is read only at its birth. */
  onOverLife?: () => void;
}

export interface FieldProps extends Place {
  label: string;
  field: Field;
  /** The object that has the field. */
  owner: Json | undefined;
}

export interface FieldsProps extends Place {
  definition: Pick<Definition, 'fields'>;
  /** What the fields belong to, for a screen reader. */
  label: string;
}
