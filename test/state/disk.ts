import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { expectIn, expectSettled, kept, sweep } from '../scenarios/steps.ts';
import { test } from '../service/stage.ts';
import { isRoot } from '../support/daemon.ts';
import { describeOnDovecot } from '../support/fixture.ts';

const works = ([program, ...args]) => spawnSync(program, [...args, 'true']).status === 0;

/** Root ignores permissions unless it gives that power up. */
const OBEYING = isRoot ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : ['env'];
/** In blocks of 512 or 1,024 bytes, depending on the shell. */
const limitedTo = (bytes) => ['sh', '-c', `ulimit -f ${Math.floor(bytes / 1024)} && exec "$@"`, 'sh'];
/** Puts a full disk at `folder`, for this one process. */
const onFullDisk = (folder) => {
  const script = 'mount -t tmpfs -o size=4k none "$0" && head -c 4096 /dev/zero > "$0/filler" && exec "$@"';
  return ['unshare', '--map-root-user', '--mount', 'sh', '-c', script, folder];
};

/** A mailbox whose next sweep has a lesson to learn and spam to move. */
async function withWork(stage) {
  const box = await stage.swept();
  const [dragged, spam] = [await kept(box), box.post.spam()];
  await box.owner.drag(dragged, box.junk);
  await box.owner.deliver(spam);
  const lessons = box.lessons();
  async function expectNothingLost() {
    expect(box.lessons()).toEqual(lessons);
    await expectIn(box, 'INBOX', spam);
    await sweep(box);
    expect(box.lessonOf(dragged)).toBe('strong spam');
    await expectIn(box, box.junk, spam);
    await expectSettled(box);
  }
  return { box, expectNothingLost };
}

describeOnDovecot.concurrent('the disk', () => {
  test('a write that is cut short leaves the old file, and the next sweep learns the lesson', async ({ stage }) => {
    const { box, expectNothingLost } = await withWork(stage);
    const { stateDir } = box.account;
    const through = limitedTo(statSync(join(stateDir, 'lessons.json')).size - 1);
    const { status, stderr } = await stage.run(box, ['sweep'], { through });
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/cannot write .*\.json: .*limit/) });
    expect(readdirSync(stateDir).filter((name) => !name.endsWith('.json'))).toEqual([]);
    await expectNothingLost();
  });

  test('a full disk is named, and nothing is moved', async ({ stage, skip }) => {
    skip(!works(onFullDisk(tmpdir())), 'this machine cannot mount a small disk');
    const box = await stage.fresh();
    const [spam, disk] = [box.post.spam(), join(box.folder, 'state')];
    await box.owner.deliver(spam);
    mkdirSync(disk);
    const { status, stderr } = await stage.run(box, ['sweep'], { through: onFullDisk(disk) });
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('the disk is full') });
    await expectIn(box, 'INBOX', spam);
  });

  test('a read-only folder stops the account with the remedy, and a dry run still works', async ({ stage, skip }) => {
    skip(!process.env.CI && !works(OBEYING), 'root cannot give up its powers here');
    const { box, expectNothingLost } = await withWork(stage);
    chmodSync(box.account.stateDir, 0o500);
    const run = (...args) => stage.run(box, ['sweep', ...args], { through: OBEYING });
    const [real, dry] = await Promise.all([run(), run('--dry-run')]);
    chmodSync(box.account.stateDir, 0o700);
    expect(real).toMatchObject({ status: 1, stderr: expect.stringMatching(/permission denied.*--state/) });
    expect(dry).toMatchObject({ status: 0, stdout: expect.stringContaining('would move 1') });
    await expectNothingLost();
  });

  test('a file in the place of the state folder is named and left alone', async ({ stage }) => {
    const box = await stage.fresh({ past: false });
    mkdirSync(join(box.folder, 'state'));
    writeFileSync(box.account.stateDir, 'notes');
    expect(await box.sweep()).toMatchObject({
      failure: 'permanent',
      error: expect.stringMatching(/is a file.*--state/),
    });
    expect(readFileSync(box.account.stateDir, 'utf8')).toBe('notes');
  });

  test('state is private whatever the umask', async ({ stage }) => {
    const box = await stage.fresh();
    await stage.run(box, ['sweep'], { through: ['sh', '-c', 'umask 0 && exec "$@"', 'sh'] });
    const { stateDir } = box.account;
    const modeOf = (name) => (statSync(join(stateDir, name)).mode & 0o777).toString(8);
    expect(['..', '.'].map(modeOf)).toEqual(['700', '700']);
    expect(new Set(readdirSync(stateDir).map(modeOf))).toEqual(new Set(['600']));
  });
});
