import { chromium } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];

/** Gives Chromium WebGPU on a machine with no GPU. */
export const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
];

/** For tests that hold on any adapter. `WEBGPU_FLAGS` gives Chromium a real one. */
export const ANY_WEBGPU = process.env.WEBGPU_FLAGS?.split(' ') ?? SOFTWARE_WEBGPU;

/** A Chromium on this machine. Where there is none, Playwright installs its own. */
export function findBrowser() {
  if (process.env.CHROME_PATH) return process.env.CHROME_PATH;
  const found = [...onPath(NAMES), ...USUAL_PLACES, chromium.executablePath()].find(existsSync);
  if (found) return found;

  const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
  execFileSync(process.execPath, [playwright, 'install', '--no-shell', 'chromium'], {
    stdio: 'inherit',
  });
  return chromium.executablePath();
}

export function findFirefox() {
  const usual = [
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
  ];
  return (
    process.env.FIREFOX_PATH ?? [...onPath(['firefox-esr', 'firefox']), ...usual].find(existsSync)
  );
}

function onPath(names: string[]) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name)));
}

export function launchOptions(args: string[] = []) {
  return { executablePath: findBrowser(), args };
}
