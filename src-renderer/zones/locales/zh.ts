export const zh = {
  title: '文件区',
  details: '详情',
  choose: '选择一个文件以预览',
  empty: '{{zone}}还没有文件',
  emptyFolder: '空文件夹',
  save: '另存副本',
  instance: '查看流程实例',
  zone: { working: '临时区', backup: '备份区', archive: '归档区', mail: '公务邮件区', templates: '模板区' },
  about: {
    working: '办理中文件的当前附件。',
    backup: '每一步的附件快照，归档完成后清除。',
    archive: '已办结文件的定稿附件。磁盘上以 GUID 命名，真实名称记在数据库中。',
    mail: '传阅、阅办和主抄送的附件，保持发出时的样子，所有读者共用一份。',
    templates: '存放 Word 模板。',
  },
  layout: {
    working: '公司 / 部门 / 月份 / 流程实例 / 文件',
    backup: '公司 / 部门 / 月份 / 流程实例 / 步骤 / 文件',
    archive: '公司 / 部门 / 月份 / 流程实例 / GUID',
    mail: '公司 / 月份 / 流程实例 / 邮件类别 / 文件',
    templates: '模板',
  },
  preview: {
    none: '此类文件无法预览，请另存副本后打开。',
    large: '文件太大，无法预览，请另存副本后打开。',
    damaged: '无法显示这张图片，文件内容可能不是图片。',
  },
};
