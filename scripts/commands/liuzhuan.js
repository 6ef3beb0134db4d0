import { pathToFileURL } from 'node:url';
import { cli } from '../lib/project.js';

await import(pathToFileURL(cli).href);
