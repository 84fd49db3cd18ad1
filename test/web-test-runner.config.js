import { chromeLauncher, summaryReporter, defaultReporter } from '@web/test-runner';
import { decode as decodePng } from 'fast-png';
import { validateBytes } from 'gltf-validator';
import serveStatic from 'serve-static';
import { startServer } from '../demo/serve.js';
import { listUnsupportedApis } from './support/baseline.js';
import { getChromeOptions, findExecutable } from './support/browser.js';
import { createFileHandler } from './support/file-server.js';
import { createWebkitLauncher } from './support/webkit-launcher.js';

const browserName =
  ['firefox', 'webkit'].find((name) => name === process.env.BROWSER) ?? 'chromium';
const handleFiles = createFileHandler();
const handleDist = serveStatic('dist', {
  setHeaders: (response) => response.setHeader('access-control-allow-origin', '*'),
});
const handleFixtures = serveStatic('test/fixtures');
let otherOrigin;

const launchOptions =
  browserName === 'firefox'
    ? {
        browser: 'firefox',
        executablePath: process.env.FIREFOX_PATH ?? findExecutable(['firefox-esr', 'firefox']),
        // Headless Firefox has no WebGL2 on a machine without a GPU.
        headless: false,
      }
    : await getChromeOptions([
        // Enables KHR_parallel_shader_compile, which Chrome exposes on most GPUs.
        '--enable-angle-features=enableParallelCompileAndLink',
        // With that cache, a tab gets no more touch input after a pinch and a navigation.
        '--disable-features=BackForwardCache',
      ]);

/** Provides server commands for input, emulation, glTF validation, PNG decoding and the URL of a second origin. */
const browserControlPlugin = {
  name: 'browser-control',
  async serverStart() {
    otherOrigin = await startServer({ '/files/': handleFiles, '/dist/': handleDist });
  },
  serverStop: () => otherOrigin.close(),
  async executeCommand({ command, payload, session }) {
    if (command === 'unsupported-apis') return listUnsupportedApis();
    if (command === 'validate-gltf') return validateBytes(Uint8Array.fromBase64(payload));
    if (command === 'decode-png')
      return { data: [...decodePng(Uint8Array.fromBase64(payload)).data] };
    if (command === 'other-origin') return otherOrigin.url;
    const page = session.browser.getPage(session.id);
    if (command === 'devtools') {
      page.devtools ??= await page.createCDPSession();
      await page.devtools.send(...payload);
    } else {
      const [owner, method] = command.includes('.')
        ? [page[command.split('.')[0]], command.split('.')[1]]
        : [page, command];
      await owner[method](...payload);
    }
    return true;
  },
};

export default {
  files: browserName === 'webkit' ? 'test/formats/cases.test.js' : 'test/**/*.test.js',
  nodeResolve: true,
  // The runner binds "127.0.0.1" to every interface; "127.1" binds to loopback only.
  hostname: '127.1',
  concurrency: 1,
  browsers: [
    browserName === 'webkit'
      ? createWebkitLauncher()
      : chromeLauncher({
          launchOptions: { ...launchOptions, defaultViewport: { width: 1000, height: 800 } },
        }),
  ],
  plugins: [browserControlPlugin],
  middleware: [
    (context, next) => {
      const [, route, path] = /^\/(files|fixtures|dist)(\/.*)/.exec(context.url) ?? [];
      if (!route) return next();
      // Bypass the runner's transforms, which would rewrite the bundle.
      context.respond = false;
      context.status = 200;
      context.req.url = path;
      return void { files: handleFiles, fixtures: handleFixtures, dist: handleDist }[route](
        context.req,
        context.res,
        () => context.res.writeHead(404).end(),
      );
    },
  ],
  reporters: [
    defaultReporter({ reportTestProgress: false }),
    ...(process.env.VERBOSE ? [summaryReporter()] : []),
    createTotalsReporter(),
  ],
  filterBrowserLogs: ({ args }) => !/GL Driver Message|GPU stall/.test(args[0]),
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 900_000,
  testFramework: { config: { timeout: Number(process.env.TEST_TIMEOUT ?? 120_000) } },
};

function createTotalsReporter() {
  const collectTests = (suite) =>
    suite ? [...suite.tests, ...suite.suites.flatMap(collectTests)] : [];
  return {
    stop({ sessions }) {
      const tests = sessions.flatMap((session) => collectTests(session.testResults));
      const passedCount = tests.filter((test) => test.passed).length;
      console.log(`${browserName}: ${passedCount} passed, ${tests.length - passedCount} failed`);
    },
  };
}
