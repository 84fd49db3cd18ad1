import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, mkdirSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';

const PROFILE_DIRECTORY = resolve('.cache/webkit');

/**
 * Returns a launcher for WebKitGTK's MiniBrowser. Tests cannot send it input or emulation
 * commands.
 */
export function createWebkitLauncher() {
  const [executablePath] = globSync('/usr/lib/*/webkit2gtk-*/MiniBrowser');
  if (!executablePath) throw new Error('MiniBrowser not found: install libwebkit2gtk-4.1-0.');
  const sessions = new Map();
  return {
    name: 'WebKit',
    type: 'webkit',
    async startSession(id, url) {
      // Clear the HTTP cache, which would serve a stale bundle.
      rmSync(PROFILE_DIRECTORY, { recursive: true, force: true });
      mkdirSync(PROFILE_DIRECTORY, { recursive: true });
      const env = {
        ...process.env,
        XDG_CACHE_HOME: PROFILE_DIRECTORY,
        XDG_DATA_HOME: PROFILE_DIRECTORY,
      };
      const browser = spawn(executablePath, [url], { env, stdio: 'ignore' });
      sessions.set(id, { browser, url, exited: once(browser, 'exit') });
    },
    isActive: (id) => sessions.has(id),
    getBrowserUrl: (id) => sessions.get(id).url,
    async stopSession(id) {
      const { browser, exited } = sessions.get(id);
      sessions.delete(id);
      browser.kill();
      await exited;
      return {};
    },
  };
}
