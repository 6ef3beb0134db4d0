export const zh = {
  title: '引擎',
  host: '计算机',
  pid: '进程',
  startedAt: '启动时间',
  seenAt: '最近心跳',
  waiting: '等待中',
  decided: '已处理',
  self: '本引擎',
};
