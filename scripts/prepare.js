// For `npm install --global` from a git URL. npm means to install a clone's dependencies before
// it builds there, but passes `--global` on, and so only links the clone in the package's place.
// This installs them and takes the link away. Nothing else has been unpacked there yet, since a
// package with `bundleDependencies` is unpacked before its dependencies: package.json has one.
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const isClone = basename(process.cwd()).startsWith('git-clone');
if (isClone && process.env.npm_config_global === 'true' && !existsSync('node_modules')) {
  const place = join(execSync('npm root --global').toString().trim(), process.env.npm_package_name);
  if (lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) {
    unlinkSync(place);
    mkdirSync(place);
  }
  execSync('npm ci --global=false --prefix . --ignore-scripts --include=dev', { stdio: 'inherit' });
}
