import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test as plainTest } from 'vitest';
import { loadConfig } from '../../src/config/load.ts';
import { editList } from '../../src/review/lists.ts';
import { expectSorted } from '../scenarios/steps.ts';
import { test, untilIn } from '../service/stage.ts';
import { scratchFolder } from '../support/cli.ts';
import { describeOnDovecot } from '../support/fixture.ts';

const CONFIG = `// Our accounts
{
  "accounts": [
    {
      "name": "home", "user": "ann@fastmail.com", "password": "p", // the old one
      "allow": [
        "Bea <Bea@College.example>", // a friend
        "@xn--bcher-kva.example" /* books */
      ]
    },
    { "name": "work", "user": "ann@gmail.com", "password": "p" }
  ]
}
`;

function saved(text = CONFIG) {
  const config = join(scratchFolder(), 'accounts.json');
  writeFileSync(config, text, { mode: 0o600 });
  return {
    config,
    edit: async (list, senders, more) => editList(await loadConfig({ config }), { list, senders, ...more }),
    lists: async (list) => (await loadConfig({ config })).accounts.map((account) => account[list]),
    text: () => readFileSync(config, 'utf8'),
  };
}

describe('editing a list', () => {
  plainTest('reaches every account or one, and keeps the comments, line ends and mode', async () => {
    const file = saved(CONFIG.replaceAll('\n', '\r\n'));
    await file.edit('block', ['Shop.example', 'Eve <eve@x.test>']);
    await file.edit('block', ['ex@y.test'], { account: 'work' });
    const everywhere = ['@shop.example', 'eve@x.test'];
    expect(await file.lists('block')).toEqual([everywhere, [...everywhere, 'ex@y.test']]);
    await file.edit('allow', ['bea@college.example', '@bücher.example'], { remove: true });
    expect(await file.lists('allow')).toEqual([[], []]);
    for (const comment of CONFIG.match(/\/[/*].*/g)) expect(file.text()).toContain(comment);
    expect(file.text()).not.toMatch(/[^\r]\n/);
    expect(statSync(file.config).mode & 0o777).toBe(0o600);
  });

  plainTest('leaves a short list on one line, and gives a long one a line for each entry', async () => {
    const file = saved();
    const entries = ['one', 'two', 'three', 'four'].map((name) => `${name}@newsletters.example`);
    await file.edit('block', entries.slice(0, 2));
    expect(file.text()).toContain(`  "defaults": {\n    "block": [ "${entries[0]}", "${entries[1]}" ]\n  }`);
    await file.edit('block', entries.slice(2));
    expect(file.text()).toContain(`"block": [\n      "${entries.join('",\n      "')}"\n    ]`);
  });

  plainTest('adds nothing twice, and takes the entry off the other list', async () => {
    const file = saved();
    expect(await file.edit('allow', ['@bücher.example'], { account: 'home' })).toMatchObject([{ outcome: 'present' }]);
    expect(file.text()).toBe(CONFIG);
    expect(await file.edit('block', ['bea@college.example'])).toMatchObject([{ outcome: 'added', switched: true }]);
    expect((await file.lists('allow'))[0]).toEqual(['@xn--bcher-kva.example']);
  });

  plainTest('changes nothing if one entry is refused', async () => {
    const file = saved();
    await file.edit('allow', ['tom@x.test']);
    const before = file.text();
    for (const bad of ['tom', '@.test', 'a@b.test, c@d.test', 'a\u001b[2J@b.test']) {
      await expect(file.edit('block', ['fine@x.test', bad])).rejects.toMatchObject({ code: 'not-a-sender' });
    }
    const forOne = file.edit('block', ['fine@x.test', 'tom@x.test'], { account: 'work' });
    await expect(forOne).rejects.toThrow('mailsweep allow --remove tom@x.test');
    expect(file.text()).toBe(before);
  });

  plainTest('loses no entry when several edits run at once', async () => {
    const file = saved();
    const entries = ['a@x.test', 'b@x.test', '"c\\"@x.test'];
    await Promise.all(entries.map((entry) => file.edit('block', [entry])));
    expect((await file.lists('block'))[0].toSorted()).toEqual(entries.toSorted());
  });
});

describeOnDovecot.concurrent('block and allow', () => {
  test('are followed by a running service, for subdomains too, and print their list', async ({ stage }) => {
    const box = await stage.swept();
    const service = await stage.watching(box);
    const run = (...args) => stage.start(join(box.folder, 'accounts.json'), args).ended;
    expect(await run('block', '@shop.example')).toMatchObject({ status: 0 });
    await service.untilLogged('config reloaded');
    const advert = box.post.ham({ from: 'news@mail.shop.example' });
    await box.owner.deliver(advert);
    await untilIn(box, box.junk, advert);
    expect(await run('block')).toMatchObject({ status: 0, stdout: '@shop.example\n' });
    expect(await run('allow', '--remove', '@shop.example')).toMatchObject({ status: 1, stdout: '' });
  });

  test('go by the narrowest entry', async ({ stage }) => {
    const box = await stage.swept({ settings: { block: ['@shop.example'], allow: ['@bills.shop.example'] } });
    await expectSorted(box, {
      stays: [box.post.spam({ from: 'a@eu.bills.shop.example' }), box.post.ham({ from: 'a@myshop.example' })],
      moved: [box.post.ham({ from: 'a@mail.shop.example' })],
    });
  });
});
