<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-liuzhuan-flow">
    <comment>Liuzhuan flow</comment>
    <comment xml:lang="zh_CN">流转流程文件</comment>
    <sub-class-of type="text/plain"/>
    <icon name="liuzhuan"/>
    <glob pattern="*.flow.yaml"/>
  </mime-type>
</mime-info>
