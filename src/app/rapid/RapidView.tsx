import type { ReactNode } from 'react';
import type { ViewProps } from '../workspace/view-props.ts';

export function RapidView({ category }: ViewProps): ReactNode {
  return <h1>{category.name}</h1>;
}
