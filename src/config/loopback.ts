/** Whether traffic to `host` stays on this machine, the only place where it may go unencrypted. */
export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.(25[0-5]|2[0-4]\d|1?\d?\d)){3}|::1|\[::1\])$/.test(host);
}
