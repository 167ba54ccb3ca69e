/** Does through IMAP what the replay does in memory. */
export function onServer({ owner, junk, trash, sweep }) {
  const paths = { INBOX: 'INBOX', Junk: junk, Trash: trash };
  return {
    deliver: ({ raw }, { place, read }, received) =>
      owner.deliver({ raw }, { folder: paths[place], flags: read ? ['\\Seen'] : [], date: new Date(received) }),
    sweep: (now) => sweep({ now }),
    isInJunk: async (message) => (await owner.copiesOf(message, junk)).length > 0,
    async leave(message, from, { place, read }) {
      if (read) await owner.mark(message, ['\\Seen'], { folder: paths[from] });
      if (place !== from) await owner.drag(message, paths[place], { from: paths[from] });
    },
  };
}
