import { lazy, type ComponentType } from 'react';
import type { View } from '../route.ts';
import type { ViewProps } from './view-props.ts';

function load<Name extends string>(
  name: Name,
  module: () => Promise<Record<Name, ComponentType<ViewProps>>>,
): ComponentType<ViewProps> {
  return lazy<ComponentType<ViewProps>>(async () => ({ default: (await module())[name] }));
}

/** Each is fetched when it is first opened, so that the pages open sooner. */
export const VIEW_COMPONENTS: Record<Exclude<View, 'pages'>, ComponentType<ViewProps>> = {
  table: load('TableView', () => import('../table/TableView.tsx')),
  search: load('SearchView', () => import('../search/SearchView.tsx')),
  rapid: load('RapidView', () => import('../rapid/RapidView.tsx')),
  check: load('CheckView', () => import('../check/CheckView.tsx')),
  compare: load('CompareView', () => import('../compare/CompareView.tsx')),
  scores: load('ScoresView', () => import('../scores/ScoresView.tsx')),
  models: load('ModelsView', () => import('../models/ModelsView.tsx')),
  attributes: load('AttributesView', () => import('../attributes/AttributesView.tsx')),
  'set-aside': load('SetAsideView', () => import('./SetAsideView.tsx')),
};
