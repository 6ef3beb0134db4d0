// npm runs this before it packs, and when it installs from a git URL. The build is done by now.
import { undoLinkToClone } from '../lib/global-link.js';

undoLinkToClone();
