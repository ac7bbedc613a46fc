import type { ReactNode } from 'react';
import { title } from '../model/json';
import { Hint } from '../widgets/IconButton';

interface Props {
  name: string;
  description?: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ name, description = '', action, children }: Props) {
  return (
    <section className="section" data-section={name} aria-label={title(name)}>
      <header>
        <Hint text={description} side="left">
          <h2>{title(name)}</h2>
        </Hint>
        {action}
      </header>
      {children}
    </section>
  );
}
