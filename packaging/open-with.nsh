; electron-builder's own association would make the app the default for every .yaml file.
!macro customInstall
  WriteRegStr SHCTX "Software\Classes\Liuzhuan.Flow" "" "Liuzhuan flow"
  WriteRegStr SHCTX "Software\Classes\Liuzhuan.Flow\shell\open\command" "" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" "%1"'
  WriteRegStr SHCTX "Software\Classes\.yaml\OpenWithProgids" "Liuzhuan.Flow" ""
!macroend

!macro customUnInstall
  DeleteRegValue SHCTX "Software\Classes\.yaml\OpenWithProgids" "Liuzhuan.Flow"
  DeleteRegKey SHCTX "Software\Classes\Liuzhuan.Flow"
!macroend
