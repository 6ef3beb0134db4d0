import type { ReactNode } from 'react';
import { useDropzone } from 'react-dropzone';
import './file-drop.css';

interface FileDropProps {
  icon: ReactNode;
  title: string;
  hint: string;
  multiple?: boolean;
  disabled?: boolean;
  onFiles(files: [File, ...File[]]): void;
}

/** Takes files of any name: whoever reads them says what is wrong with one. */
export function FileDrop({ icon, title, hint, multiple = false, disabled, onFiles }: FileDropProps) {
  const { getRootProps, getInputProps, isDragActive } = useDropzone({
    disabled,
    onDrop: ([first, ...others]) => first && onFiles([first, ...others]),
  });
  return (
    <div>
      <input {...getInputProps({ multiple, style: { display: 'none' } })} />
      <div {...getRootProps({ role: 'button', className: 'lz-file-drop' })} data-over={isDragActive || undefined}>
        <span aria-hidden>{icon}</span>
        <div>{title}</div>
        <small className="lz-faint">{hint}</small>
      </div>
    </div>
  );
}
