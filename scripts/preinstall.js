// Runs when another project, or `npm install --global`, installs this package.
import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// On Linux, onnxruntime-node's postinstall downloads CUDA files, and fails the whole install if it
// cannot. The CPU needs none of them, but a package has no setting that reaches its dependencies.
// npm runs every preinstall before any postinstall, and `node ./script/install` prefers a file
// of exactly that name, so this one makes "skip" the default. ONNXRUNTIME_NODE_INSTALL still wins.
const SKIP_BY_DEFAULT = `process.env.npm_config_onnxruntime_node_install ??= 'skip';
require('./install.js');
`;

if (existsSync('dist/cli/main.js')) {
  const runtime = createRequire(import.meta.url).resolve('onnxruntime-node/package.json');
  writeFileSync(join(dirname(runtime), 'script/install'), SKIP_BY_DEFAULT);
} else if (!existsSync('src')) {
  console.error('This package was packed before it was built. Run: npm run build && npm pack');
  process.exitCode = 1;
}
