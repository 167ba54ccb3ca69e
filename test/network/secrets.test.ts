import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { TRANSFER } from '../scenarios/steps.ts';
import { LOGIN, test, until } from '../service/stage.ts';
import { describeOnDovecot } from '../support/fixture.ts';
import { writeConfig } from '../support/mailbox.ts';
import { PASSWORD } from '../support/server.ts';

const base64 = (text) => Buffer.from(text).toString('base64');
/** Every part of it is searched for, so escaping or cutting it does not hide a leak. */
const AWKWARD = 'zebra"quilt\\  pümpkin] %mango ';
const PARTS = [...PASSWORD.split('-').filter((part) => part.length > 3), 'zebra', 'quilt', 'mpkin', 'mango'];

const withoutSasl = { response: (text) => text.replace(/ AUTH=\w+/g, '') };
const echo = (command) => Object.assign(command, { answer: `NO You said ${command.text.replaceAll('\r\n', '')}` });

/** Each makes a server repeat the password in its own way. */
const ECHOES = {
  well: () => {},
  refusal: ({ proxy }) => proxy.refuse(LOGIN, `NO [AUTHENTICATIONFAILED] Wrong password ${PASSWORD}`),
  alert: ({ proxy }) => proxy.refuse(LOGIN, `NO [ALERT] ${'Sorry. '.repeat(27)}${PASSWORD}`),
  sasl: ({ proxy, user }) => proxy.refuse(LOGIN, `BAD Cannot parse ${base64(`\0${user.user}\0${PASSWORD}`)}`),
  bye: ({ proxy }) => proxy.sayBye(LOGIN, `Not with ${PASSWORD}`, { times: Infinity }),
  move: ({ proxy }) => proxy.refuse(TRANSFER, `NO Not for ${PASSWORD}`),
  idle: ({ proxy }) => proxy.sayBye(/^IDLE/, `Not with ${PASSWORD}`, { times: Infinity }),
  command({ proxy, settings }) {
    settings.password = AWKWARD;
    proxy.rules.add(withoutSasl);
    proxy.before(LOGIN, echo, { times: Infinity });
  },
  awkward({ proxy, settings }) {
    settings.password = AWKWARD;
    proxy.refuse(LOGIN, `NO Wrong password ${Buffer.from(AWKWARD).toString('latin1')}`);
  },
  program({ settings }) {
    settings.password = { command: ['sh', '-c', `echo ${PASSWORD}; echo ${PASSWORD} >&2; exit 3`] };
  },
};

describeOnDovecot('secrets', () => {
  test('no output, log or state file holds a password, even where the server repeats it', async ({ stage }) => {
    const boxes = [];
    for (const [name, inject] of Object.entries(ECHOES)) {
      const box = await stage.fresh({ past: name === 'move' ? undefined : false, settings: { name } });
      await box.owner.deliver(box.post.spam());
      inject(box);
      boxes.push(box);
    }
    const config = writeConfig(...boxes);
    const options = { env: { DEBUG: '*', NODE_OPTIONS: '--trace-warnings --trace-uncaught' } };
    const run = (...args) => stage.start(config, args, options).ended;

    const service = stage.start(config, ['run', '--verbose'], options);
    await until(() => service.logged('sweep failed').length >= boxes.length - 2 && service.logged('watching')[0]);
    const results = [await service.stop(), await run('sweep', '--json')];
    results.push(
      ...(await Promise.all([run('sweep', '--dry-run'), run('check'), run('check', '--json'), run('status')])),
    );
    const state = join(boxes[0].folder, 'state');
    const files = readdirSync(state, { recursive: true }).filter((name) => name.endsWith('.json'));
    const texts = [
      ...results.map(({ stdout, stderr }) => stdout + stderr),
      files.map((name) => readFileSync(join(state, name))).join('\n'),
    ];

    for (const text of texts) {
      expect(text).toContain('[hidden]');
      expect(text.split('\n').filter((line) => PARTS.some((part) => line.includes(part)))).toEqual([]);
      expect(text).not.toContain(base64(`\0${boxes[3].user.user}\0${PASSWORD}`));
    }
  });
});
