import type { ReactNode } from 'react';
import type { ViewProps } from '../workspace/view-props.ts';

export function AttributesView({ category }: ViewProps): ReactNode {
  return <h1>{category.name}</h1>;
}
