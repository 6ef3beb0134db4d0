import { Button, type ButtonProps } from 'antd';
import { chooseFiles } from '../shared/files.ts';

interface OpenFileButtonProps extends ButtonProps {
  accept: string;
  onFile(file: File): void;
}

export function OpenFileButton({ accept, onFile, ...button }: OpenFileButtonProps) {
  return <Button {...button} onClick={() => chooseFiles({ accept }).then(([file]) => file && onFile(file))} />;
}
