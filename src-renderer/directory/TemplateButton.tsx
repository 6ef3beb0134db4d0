import { DownloadOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { saveFile } from '../shared/files.ts';
import { useLanguage } from '../shared/preferences.ts';
import { useT } from './strings.ts';

const HEADERS = {
  zh: '工号,姓名,公司,上级公司,公司简称,部门,处室,职务,角色,组,上级,密级,在职,手机,邮箱,负责,分管,收文',
  en: 'id,name,company,parentCompany,companyShortName,department,room,post,roles,groups,manager,clearance,active,mobile,email,heads,supervises,receives',
};

/** Saves an empty staff list. The byte-order mark makes Excel open it as UTF-8. */
export function TemplateButton() {
  const t = useT();
  const language = useLanguage();
  const template = `\ufeff${HEADERS[language]}\r\n`;
  return (
    <Button
      type="link"
      icon={<DownloadOutlined aria-hidden />}
      onClick={() => saveFile(new Blob([template]), t('import.templateName'))}
    >
      {t('import.template')}
    </Button>
  );
}
