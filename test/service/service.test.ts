// In one file, so that their waits overlap. The longest come first.
import './recovery.ts';
import './config.ts';
import './run.ts';
