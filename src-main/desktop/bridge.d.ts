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
    /** A database server's URL, with its password. */
    database?: string;
  }

  type SelfTest = import('../store/self-test.ts').SelfTest;
  type MoveProgress = import('../api/databases.ts').MoveProgress;

  interface ConnectionList {
    /** The current one, then the recent. `database` is a server's URL, without its password. */
    workspaces: (Workspace & { database?: string })[];
    /** The origins of remote engines. */
    remotes: string[];
    /** Whether passwords are saved, which they are only where the system protects them. */
    keyring: boolean;
    /** Whether the environment has a database password. */
    fromEnvironment: boolean;
  }

  /** After `opened` the page reloads on that workspace. After a failure the current one stays open. */
  type Outcome = 'opened' | 'cancelled' | Failure;

  interface NewCopy {
    name: string;
    size: number;
    /** For Word or WPS, in a temporary folder. Otherwise the person is asked where it goes. */
    editing: boolean;
  }

  interface OpenedFile {
    name: string;
    bytes: Uint8Array<ArrayBuffer>;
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
    connections(): Promise<ConnectionList>;
    testDatabase(url: string): Promise<SelfTest | Failure>;
    /** As `open`, for a workspace on a database server. */
    openWithPassword(details: { password: string; path?: string }): Promise<Outcome>;
    /** Asks where to put the new folder, and copies the current workspace there and to the server. */
    moveToServer(url: string): Promise<Outcome>;
    moveProgress(): Promise<MoveProgress | undefined>;
    /** In a window of its own. */
    openRemote(address: string): Promise<Outcome>;
    /** Takes a recent workspace's path or a remote engine's origin off its list. */
    forget(name: string): Promise<void>;
    /** Starts the engine again after a failure. */
    retry(): Promise<void>;
    /** Keeps the menu, the dialogs and the window frame in step with the page. */
    setAppearance(appearance: { language: Language; theme: Theme }): Promise<void>;
  }

  /** Posted to the window on every change; `connected` comes with the engine's port. */
  interface ConnectionMessage {
    connection: ConnectionState;
  }

  interface Calls extends Api {
    /** Asks for a `ConnectionMessage` now. */
    connect(): Promise<void>;
    /** Prints the page, or saves it as a PDF where there is no printer. */
    print(): Promise<void>;
    /** Gives, once, the flow files that the system has asked the app to open. */
    takeFiles(): Promise<OpenedFile[]>;
  }

  interface Bridge extends Calls {
    /** Tells whenever there are more to take. */
    onFiles(listener: () => void): void;
  }
}

interface Window {
  liuzhuan?: Desktop.Bridge;
}
