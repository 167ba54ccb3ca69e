import { expect, test } from 'vitest';
import { isNamedForSpam, withGuesses } from '../../src/imap/folder-names.ts';

const folder = (path) => ({ path, parts: path.split('/'), shared: false, selectable: true });
const guesses = (...paths) => withGuesses(paths.map(folder)).map(({ guess }) => guess);

test.for([
  [
    'junk',
    ['Junk E-mail', 'Spam-Ordner', '_Spam', '9 Junk', 'Courrier indésirable', '垃圾箱', '스팸메일함', 'JunkMail'],
  ],
  ['trash', ['Deleted Items', 'Recycle Bin', '已删除', 'Papierkorb', '.EXPUNGED', 'Recoverable Items']],
  ['sent', ['sent-mail', 'Verzonden items', '보낸메일함', 'Gesendete Objekte']],
  [undefined, ['Not Spam', 'Spam research', 'Sent to clients', 'Newsletters', 'Junkyard']],
])('the names for %s are known', ([use, names]) => {
  for (const name of names) expect(guesses(name), name).toEqual([use]);
});

test('Bulk is taken for Junk only where nothing else is', () => {
  expect(guesses('Bulk', 'Clients/Spam')[0]).toBe('junk');
  expect(guesses('Bulk', 'Junk')).toEqual([undefined, 'junk']);
  expect(guesses('Bulk Mail', 'INBOX/Spam')).toEqual([undefined, 'junk']);
});

test('training folders for spam are told from those for good mail, and from folders about spam', () => {
  const spam = ['LearnSpam', 'train_spam', 'INBOX/sa-learn-spam', 'Phishing', 'Junk/Missed', 'Learn/Spam', 'IsSpam'];
  const others = ['LearnHam', 'NotSpam', 'Junk/Not spam', 'Lists/SpamAssassin', 'Training', 'Spam/False positives'];
  expect([...spam, ...others].filter((path) => isNamedForSpam(folder(path)))).toEqual(spam);
});
