// In one file, so that their waits overlap. The longest come first.
import './lock.ts';
import './accounts.ts';
import './disk.ts';
import './files.ts';
