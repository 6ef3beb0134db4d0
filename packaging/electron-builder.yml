appId: app.liuzhuan.desktop
artifactName: ${name}-${version}-${os}-${arch}.${ext}
icon: resources/icons/icon.png
# Nothing is published, and there is no updater.
publish: null
# SQLite's binding comes prebuilt, for Node and Electron alike.
npmRebuild: false
# Run as Node, Electron reads a Chinese name inside the archive as empty.
asarUnpack: resources/**
electronLanguages: [en-US, en-GB, zh-CN, en, zh_CN]

electronFuses:
  # An extension module runs in a Node process of its own, and so does the `liuzhuan` command of the Linux packages.
  runAsNode: true
  # Turning this off would also turn off NODE_EXTRA_CA_CERTS, which names an office's own certificate authority.
  enableNodeOptionsEnvironmentVariable: true
  enableNodeCliInspectArguments: false
  enableCookieEncryption: true
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

# electron-builder downloads its tools for Linux formats, so scripts/lib/linux-packages.js uses the system's.
linux:
  target: dir
  executableName: liuzhuan-desktop
  extraFiles:
    - from: packaging/linux/liuzhuan
      to: liuzhuan

# Windows and macOS know a file by its last extension. The app is offered for every .yaml, and is the default for none.
win:
  target: nsis
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
  installerLanguages: [zh_CN, en_US]
  include: packaging/open-with.nsh
mac:
  target: dmg
  category: public.app-category.business
  fileAssociations:
    - ext: yaml
      name: Liuzhuan flow
      role: Viewer
      rank: Alternate
