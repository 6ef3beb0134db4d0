import { Button, type ButtonProps, Upload } from 'antd';

interface OpenFileButtonProps extends ButtonProps {
  accept: string;
  onFile(file: File): void;
}

export function OpenFileButton({ accept, onFile, ...button }: OpenFileButtonProps) {
  function take(file: File) {
    onFile(file);
    return Upload.LIST_IGNORE;
  }
  return (
    <Upload accept={accept} showUploadList={false} beforeUpload={take}>
      <Button {...button} />
    </Upload>
  );
}
