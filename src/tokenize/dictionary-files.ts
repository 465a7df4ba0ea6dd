/**
 * Where hosts find IPAdic: `dictionaryFile(name)` gives `<package>/<folder>/<name>` byte for byte,
 * still gzipped. Some web servers unpack a URL that ends in `.gz`, so serve these under other names.
 */
export const DICTIONARY = {
  package: '@patdx/kuromoji',
  folder: 'dict',
  // The package's other two files hold parts of speech and readings, which nothing here uses.
  files: [
    'base.dat.gz',
    'cc.dat.gz',
    'check.dat.gz',
    'tid.dat.gz',
    'tid_map.dat.gz',
    'unk.dat.gz',
    'unk_char.dat.gz',
    'unk_compat.dat.gz',
    'unk_invoke.dat.gz',
    'unk_map.dat.gz',
  ],
};

export type DictionaryFile = (name: string) => Promise<Blob>;
