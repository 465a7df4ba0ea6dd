import { jsonLines } from './lighthouses.ts';

// An invented category that only attention can learn. Whether a port is where a ferry leaves from
// or where it arrives hangs on one character two lines above, out of reach of the heads' features.

const PORTS = ['松', '竹', '梅', '鶴'];
const FILLER = 'あいうえおかきくけこ';
const CUES = [
  ['往', '出発港'],
  ['復', '到着港'],
];

export const FERRY_CHARACTERS = `${PORTS.join('')}往復航路港`;

/** The 2020 layout, by path. */
export function ferries(labelled = 200) {
  const files = {};
  const records = [];
  for (let number = 0; number <= labelled; number++) {
    const [cue, attribute] = CUES[number % 2];
    const port = PORTS[(number >> 1) % PORTS.length];
    const at = 3 + ((number >> 3) % 5);
    const lines = [
      '航路',
      `${FILLER.slice(0, at)}${cue}${FILLER.slice(at)}。`,
      `${FILLER}。`,
      `港は${port}だ。`,
    ];
    files[`plain/Ferry/${number + 1}.txt`] = lines.join('\n');
    const text_offset = {
      start: { line_id: 3, offset: 2 },
      end: { line_id: 3, offset: 3 },
      text: port,
    };
    if (number < labelled)
      records.push({ page_id: `${number + 1}`, title: '航路', attribute, text_offset });
  }
  return { ...files, 'annotation/Ferry_dist.json': jsonLines(records) };
}
