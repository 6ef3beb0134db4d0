/** What the preload script gives the page. It is ambient because the renderer may not import from this folder. */
declare namespace Desktop {
  type Language = 'zh' | 'en';
  type Theme = 'system' | 'light' | 'dark';

  /** Why the console has no engine. `path` is the workspace's folder. */
  interface Failure {
    code: string;
    message: Record<Language, string>;
    path?: string;
  }

  type ConnectionState = 'connecting' | 'connected' | 'reconnecting' | Failure;

  interface Workspace {
    path: string;
    name: string;
    sample: boolean;
  }

  interface NewWorkspace {
    /** Defaults to the name of the folder chosen. */
    name?: string;
    /** The name of its first person, an administrator. */
    owner?: string;
  }

  /** After `opened` the page reloads on that workspace. After a failure the current one stays open. */
  type Outcome = 'opened' | 'cancelled' | Failure;

  interface NewCopy {
    name: string;
    size: number;
    /** For Word or WPS, in a temporary folder. Otherwise the person is asked where it goes. */
    editing: boolean;
  }

  interface Api {
    /** Gives the id of a file to write in parts; undefined if the person cancelled. */
    beginCopy(copy: NewCopy): Promise<string | undefined>;
    writeCopy(part: { id: string; bytes: Uint8Array }): Promise<void>;
    /** Gives it its name, and opens it if it is for editing. */
    endCopy(id: string): Promise<void>;
    /** A copy for editing, as it now is. */
    readCopy(id: string): Promise<Uint8Array<ArrayBuffer>>;
    dropCopy(id: string): Promise<void>;
    /** `recent` is newest first and leaves out `current`. */
    workspaces(): Promise<{ current: Workspace; recent: Workspace[] }>;
    /** Asks where to put the new folder. */
    create(details: NewWorkspace): Promise<Outcome>;
    /** Asks for a folder unless given the path of a recent workspace. */
    open(path?: string): Promise<Outcome>;
    openSample(): Promise<Outcome>;
    /** Starts the engine again after a failure. */
    retry(): Promise<void>;
    /** Keeps the menu, the dialogs and the window frame in step with the page. */
    setAppearance(appearance: { language: Language; theme: Theme }): Promise<void>;
  }

  /** Posted to the window on every change; `connected` comes with the engine's port. */
  interface ConnectionMessage {
    connection: ConnectionState;
  }

  interface Bridge extends Api {
    /** Asks for a `ConnectionMessage` now. */
    connect(): Promise<void>;
    /** Prints the page, or saves it as a PDF where there is no printer. */
    print(): Promise<void>;
  }
}

interface Window {
  liuzhuan?: Desktop.Bridge;
}
