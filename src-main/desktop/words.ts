import { messageOf } from '../store/workspace-error.ts';

const zh = {
  product: '流转',
  workspaceMenu: '工作区',
  newWorkspace: '新建工作区…',
  openWorkspace: '打开工作区…',
  openRecent: '最近的工作区',
  openSample: '打开示例工作区',
  showFolder: '显示工作区文件夹',
  close: '关闭窗口',
  quit: '退出',
  editMenu: '编辑',
  undo: '撤销',
  redo: '重做',
  cut: '剪切',
  copy: '复制',
  paste: '粘贴',
  selectAll: '全选',
  viewMenu: '视图',
  reload: '重新加载',
  resetZoom: '实际大小',
  zoomIn: '放大',
  zoomOut: '缩小',
  togglefullscreen: '全屏',
  helpMenu: '帮助',
  about: '关于流转',
  hide: '隐藏流转',
  createTitle: '新工作区的文件夹',
  createButton: '新建',
  defaultFolder: '流转工作区',
  openTitle: '选择工作区的文件夹',
  openButton: '打开',
  refused: '无法打开这个工作区',
  unsaved: '有尚未保存的修改',
  unsavedDetail: '现在离开，这些修改将会丢失。',
  leave: '离开',
  stay: '留下',
  pageCrashed: '窗口意外停止',
  pageCrashedDetail: '已提交的操作都已保存。',
  saveAsPdf: '没有可用的打印机，另存为 PDF',
  notSaved: '文件未能保存',
  ok: '确定',
};

const en: typeof zh = {
  product: 'Liuzhuan',
  workspaceMenu: 'Workspace',
  newWorkspace: 'New Workspace…',
  openWorkspace: 'Open Workspace…',
  openRecent: 'Open Recent',
  openSample: 'Open the Sample',
  showFolder: 'Show Workspace Folder',
  close: 'Close Window',
  quit: 'Quit',
  editMenu: 'Edit',
  undo: 'Undo',
  redo: 'Redo',
  cut: 'Cut',
  copy: 'Copy',
  paste: 'Paste',
  selectAll: 'Select All',
  viewMenu: 'View',
  reload: 'Reload',
  resetZoom: 'Actual Size',
  zoomIn: 'Zoom In',
  zoomOut: 'Zoom Out',
  togglefullscreen: 'Full Screen',
  helpMenu: 'Help',
  about: 'About Liuzhuan',
  hide: 'Hide Liuzhuan',
  createTitle: 'Folder for the new workspace',
  createButton: 'Create',
  defaultFolder: 'Liuzhuan Workspace',
  openTitle: "Choose a workspace's folder",
  openButton: 'Open',
  refused: 'This workspace cannot be opened',
  unsaved: 'There are unsaved changes',
  unsavedDetail: 'They will be lost if you leave now.',
  leave: 'Leave',
  stay: 'Stay',
  pageCrashed: 'The window stopped unexpectedly',
  pageCrashedDetail: 'Everything that you submitted is saved.',
  saveAsPdf: 'No printer is available: save as PDF',
  notSaved: 'The file could not be saved',
  ok: 'OK',
};

export type ShellWords = typeof zh;
export const shellWords: Record<Desktop.Language, ShellWords> = { zh, en };

export function cannotOpen(path: string, error: unknown): Desktop.Failure {
  const cause = messageOf(error);
  return {
    code: 'cannot-open',
    path,
    message: { zh: `无法打开工作区：${cause}`, en: `The workspace could not be opened: ${cause}` },
  };
}

export function keepsStopping(path: string, times: number, exitCode: number, output: string): Desktop.Failure {
  return {
    code: 'engine-keeps-stopping',
    path,
    message: {
      zh: `引擎连续 ${times} 次意外停止（退出码 ${exitCode}），已不再自动重启。已答复的操作都已保存。\n${output}`.trim(),
      en: `The engine stopped ${times} times in a row (exit code ${exitCode}) and is no longer being restarted. Every answered command is saved.\n${output}`.trim(),
    },
  };
}
