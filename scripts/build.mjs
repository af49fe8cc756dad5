// `npm run build`, and what npm runs to install, pack or link this folder.
import { buildIfChanged } from './dist.mjs';

// npx runs it too, and hides what it prints. There bin/jostle2d.js builds instead, and can say so.
if (process.env.npm_command !== 'exec') buildIfChanged();
