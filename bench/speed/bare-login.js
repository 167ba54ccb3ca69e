// The least that a sweep could cost: imapflow logs in and lists the folders.
import { ImapFlow } from 'imapflow';

const [host, port, user, pass] = process.argv.slice(2);
const client = new ImapFlow({ host, port: Number(port), secure: false, auth: { user, pass }, logger: false });
await client.connect();
await client.list();
await client.logout();
