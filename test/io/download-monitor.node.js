import assert from 'node:assert/strict';
import { it } from 'node:test';
import { DownloadMonitor } from '../../src/io/download-monitor.ts';

it('a queued request stalls 30 s after the last response, even one whose body is not read', async ({
  mock,
}) => {
  mock.timers.enable({ apis: ['setTimeout', 'Date'] });
  mock.method(performance, 'now', Date.now);
  const monitor = new DownloadMonitor();
  const onStall = mock.fn();
  void monitor.watchResponse(new Promise(() => {}), onStall);
  mock.timers.tick(20_000);
  await monitor.watchResponse(Promise.resolve(new Response(null, { status: 404 })), onStall);
  mock.timers.tick(29_000);
  assert.equal(onStall.mock.callCount(), 0);
  mock.timers.tick(1000);
  assert.equal(onStall.mock.callCount(), 1);
});
