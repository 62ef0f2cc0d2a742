import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeOnCluster } from '../../support/kubectl';
import { setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import {
  addressOf,
  expectRunning,
  fixtures,
  loadImage,
  removeNamespace,
  setUpNamespace,
  start,
  startDebug,
  startPod,
} from './support';

describeOnCluster(
  'opsynth debug with gdb',
  () => {
    const namespace = `debug-gdb-${process.pid}`;
    let user: string;
    let program: string;

    beforeAll(() => {
      program = join(temporaryFolder(), 'counter');
      execFileSync(setting('OPSYNTH_TEST_CC'), ['-g', '-static', '-o', program, join(fixtures, 'counter.c')]);
      const image = loadImage('localhost/debug-gdbserver:1', setting('OPSYNTH_TEST_GDBSERVER'));
      user = setUpNamespace(namespace, { profiles: { native: { debugger: 'gdb', image } } });
      startPod(namespace, 'counter', { image: loadImage('localhost/debug-c-counter:1', program) });
    });
    afterAll(() => removeNamespace(namespace));

    // gdbserver alone would leave the breakpoint in the running program, which would die of it.
    test.each([
      { how: 'Ctrl-C while a breakpoint lies in wait', victim: 'session' },
      { how: 'gdb being killed while a breakpoint lies in wait', victim: 'gdb' },
    ])('reads a variable, and the program survives $how', async ({ victim }) => {
      const session = startDebug(user, 'counter', '--profile', 'native', '--process', 'counter');
      const gdb = start(setting('OPSYNTH_TEST_GDB'), ['-q', '-nx', program]);
      [`target remote ${await addressOf(session)}`, 'break report', 'continue', 'print greeting'].forEach(gdb.type);
      await gdb.prints(/\$1 = .*"hello from the pod"/);
      ['set var pause_ticks = 50', 'print 2', 'continue'].forEach(gdb.type);
      await gdb.prints(/\$2 = 2[^]*Continuing/);
      await sleep(1000);
      if (victim === 'gdb') gdb.child.kill('SIGKILL');
      else session.child.kill('SIGINT');
      expect([await session.exited, session.output]).toEqual([0, expect.stringContaining('The program runs on')]);
      await expectRunning(namespace, 'counter');
    });
  },
  ['OPSYNTH_TEST_GDB', 'OPSYNTH_TEST_GDBSERVER', 'OPSYNTH_TEST_CC'],
);
