export { assignRoles, type Folders } from './observe/folders.ts';
