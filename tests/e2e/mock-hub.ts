import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';

const COMMIT = 'c0ffee'.padEnd(40, '0');

/** A hub on loopback with one encoder. With `stall`, its weights never finish downloading. */
export async function startHub(name, files, { stall = false, commit = COMMIT } = {}) {
  const routes = new Map(
    ['main', commit].map((at) => [
      `/api/models/${name}/revision/${at}`,
      JSON.stringify({ sha: commit }),
    ]),
  );
  const tree = [];
  for (const [path, file] of files) {
    const bytes = Buffer.from(await file.arrayBuffer());
    const oid = createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
    tree.push({ path, size: bytes.length, oid });
    routes.set(`/${name}/resolve/${commit}/${path}`, bytes);
  }
  routes.set(`/api/models/${name}/tree/${commit}`, JSON.stringify(tree));

  const seen = [];
  const server = createServer(({ method, url, headers }, response) => {
    seen.push({ method, url, headers });
    response.writeHead(routes.has(url) ? 200 : 404, { 'Access-Control-Allow-Origin': '*' });
    if (stall && url.endsWith('.safetensors')) response.write(routes.get(url).subarray(0, 9999));
    else response.end(routes.get(url));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    mirror: `http://127.0.0.1:${server.address().port}`,
    seen,
    stop: () => server.close().closeAllConnections(),
  };
}
