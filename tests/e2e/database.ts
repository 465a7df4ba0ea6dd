// The app's database, read and written with plain IndexedDB and none of the product's code.

/** A page of the app's origin on which the app does not run. */
export async function openBlank(page) {
  await page.goto('./sample/index.json');
}

/** As JSON: `{ version, stores: { name: { keyPath, indexes, rows } } }`. */
export function dumpDatabase(page, skipped = []) {
  return page.evaluate(async (skipped) => {
    const result = (request) =>
      new Promise((done) => (request.onsuccess = () => done(request.result)));
    const plain = async (value) => {
      if (typeof value !== 'object' || value === null) return value;
      if (Array.isArray(value)) return Promise.all(value.map(plain));
      const type = value.constructor.name.replace('File', 'Blob');
      if (type === 'Map') return { type, entries: await plain([...value]) };
      if (type === 'Object') return Object.fromEntries(await plain(Object.entries(value)));
      const bytes = new Uint8Array(await new Blob([value]).arrayBuffer());
      return {
        type,
        base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')),
      };
    };
    const db = await result(indexedDB.open('shinra-studio'));
    const reading = db.transaction(db.objectStoreNames);
    const stores = await Promise.all(
      [...db.objectStoreNames]
        .filter((name) => !skipped.includes(name))
        .map(async (name) => {
          const table = reading.objectStore(name);
          const indexes = [...table.indexNames].map((name) => ({
            name,
            keyPath: table.index(name).keyPath,
          }));
          return [
            name,
            { keyPath: table.keyPath, indexes, rows: await plain(await result(table.getAll())) },
          ];
        }),
    );
    db.close();
    return { version: db.version, stores: Object.fromEntries(stores) };
  }, skipped);
}

/** The rows that a backup must bring back, by table. */
export function projectRows({ stores }) {
  const isKept = (name, { kind }) =>
    !['derived article', 'shelf backup'].includes(`${name} ${kind}`);
  return Object.fromEntries(
    Object.entries(stores).map(([name, { rows }]) => [
      name,
      rows.filter((row) => isKept(name, row)),
    ]),
  );
}

/** The reverse of `dumpDatabase`, in a profile that has none. It leaves the page blank. */
export async function storeDatabase(page, database) {
  await openBlank(page);
  await page.evaluate(async ({ version, stores }) => {
    const real = (_, value) => {
      if (value?.type === 'Map') return new Map(value.entries);
      if (value?.base64 === undefined) return value;
      const { buffer } = Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0));
      if (value.type === 'Blob') return new Blob([buffer]);
      return value.type === 'ArrayBuffer' ? buffer : new globalThis[value.type](buffer);
    };
    const request = indexedDB.open('shinra-studio', version);
    request.onupgradeneeded = () => {
      for (const [name, { keyPath, indexes, rows }] of Object.entries(stores)) {
        const table = request.result.createObjectStore(name, { keyPath });
        for (const index of indexes) table.createIndex(index.name, index.keyPath);
        for (const row of JSON.parse(JSON.stringify(rows), real)) table.put(row);
      }
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  }, database);
}
