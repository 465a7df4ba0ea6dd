import { expect, test } from 'vitest';
import { roleOf, safeName } from '../../../src/formats/paths.ts';

test.each([
  ['x/JP-5/annotation/Airport_dist.json', { kind: 'labels', category: 'Airport', forView: false }],
  ['annotation/Railroad_Station_dist.jsonl', { kind: 'labels', category: 'Railroad_Station' }],
  ['Airport_dist (1).json', { kind: 'labels', category: 'Airport' }],
  ['Airport_dist - コピー.JSON', { kind: 'labels', category: 'Airport' }],
  ['Airport_dist_for_view.json', { kind: 'labels', category: 'Airport', forView: true }],
  ['Airport.json', { kind: 'records' }],
  ['Airport_dist_predicted.json', { kind: 'records' }],
  ['HTML/Airport/12.HTML', { kind: 'html', category: 'Airport', id: '12' }],
  ['a/b/PLAIN/Airport/12 (2).txt', { kind: 'plain', category: 'Airport', id: '12' }],
  ['targets/plain/12.txt', { kind: 'plain', id: '12' }],
  ['bert/JP-5/Airport/tokens/12.txt', { kind: 'tokens', folder: 'Airport', id: '12' }],
  ['bert/JP-5/Airport/vocab.txt', { kind: 'vocabulary', folder: 'Airport' }],
  ['12.txt', { kind: 'text', id: '12' }],
  ['__MACOSX/html/Airport/12.html', { kind: 'litter' }],
  ['橋 - Wikipedia_files/12.html', { kind: 'litter' }],
  ['wikipedia_files/html/Airport/12.html', { kind: 'html', category: 'Airport', id: '12' }],
  ['html/Airport/._12.html', { kind: 'litter' }],
  ['plain/Airport/README.txt', { kind: 'other' }],
  ['attributes.txt', { kind: 'other' }],
  ['JP-5.tar.gz', { kind: 'archive' }],
])('%s is understood from its path', (path, role) => {
  expect(roleOf(path)).toMatchObject(role);
});

test('no name leads out of its folder', () => {
  expect(['..', '../a', 'C:\\b', '空港_1'].map(safeName)).toEqual([
    '%2E%2E',
    '%2E.%2Fa',
    'C%3A%5Cb',
    '空港_1',
  ]);
});
