import type { ReactNode } from 'react';
import { title } from '../model/json';
import { Hint } from '../widgets/IconButton';
import type { FieldProps } from './props';
import { ResetButton } from './ShapeMenu';

interface Props {
  name: ReactNode;
  description?: string;
  /** The file leaves it out, so what shows is the default. */
  unset?: boolean;
  action?: ReactNode;
  below?: ReactNode;
  children?: ReactNode;
}

export function Row({ name, description = '', unset, action, below, children }: Props) {
  return (
    <div className="field">
      <div className="row" data-unset={unset}>
        <Hint text={description} side="left">
          <span className="name">{name}</span>
        </Hint>
        <div className="control">{children}</div>
        {action}
      </div>
      {below && <div className="parts">{below}</div>}
    </div>
  );
}

/** The row of a field of the schema, with its help, and a way back to its default. */
export function FieldRow({ field, label, path, value, ...rest }: FieldProps & Pick<Props, 'below' | 'children'>) {
  return (
    <Row
      name={title(field.key)}
      description={field.description}
      unset={value === undefined}
      action={!field.required && <ResetButton {...{ label, path, value }} />}
      {...rest}
    />
  );
}
