import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { Browser, detectBrowserPlatform, install, resolveBuildId } from '@puppeteer/browsers';
import { launch } from 'puppeteer-core';

const isRoot = process.getuid?.() === 0;

export const findExecutable = (names) =>
  names
    .flatMap((name) => process.env.PATH.split(delimiter).map((directory) => join(directory, name)))
    .find(existsSync);

const findInstalledChrome = () =>
  process.env.CHROME_PATH ||
  findExecutable(['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']) ||
  [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    `${process.env.PROGRAMFILES}\\Google\\Chrome\\Application\\chrome.exe`,
    `${process.env.LOCALAPPDATA}\\Google\\Chrome\\Application\\chrome.exe`,
  ].find(existsSync);

async function installChrome() {
  if (isRoot && existsSync('/etc/debian_version')) {
    const options = {
      stdio: ['ignore', 2, 2],
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    };
    execFileSync('apt-get', ['update', '-qq'], options);
    execFileSync('apt-get', ['install', '-y', '-qq', 'chromium'], options);
    return findInstalledChrome();
  }
  const buildId = await resolveBuildId(Browser.CHROME, detectBrowserPlatform(), 'stable');
  return (await install({ browser: Browser.CHROME, buildId, cacheDir: resolve('.cache') }))
    .executablePath;
}

/** Returns Puppeteer launch options with `args` appended. Installs Chrome if none is found. */
export const getChromeOptions = async (args = []) => ({
  executablePath: findInstalledChrome() ?? (await installChrome()),
  protocolTimeout: 600_000,
  args: [
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
    // Enables software WebGL in Google's builds; Debian's enables it by default.
    '--enable-unsafe-swiftshader',
    ...(isRoot ? ['--no-sandbox'] : []),
    ...args,
  ],
});

export const launchChrome = async (args, options) =>
  launch({ ...(await getChromeOptions(args)), ...options });

if (import.meta.main) console.log(`Browser: ${(await getChromeOptions()).executablePath}`);
